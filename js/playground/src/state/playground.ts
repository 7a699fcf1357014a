import { batch, computed, signal } from "@preact/signals";
import { causeOf } from "../cause.ts";
import type { Engine } from "../engine/engine.ts";
import { type Source, startJob } from "../engine/job.ts";
import type { BuiltIn } from "../engine/protocol.ts";
import { Comparison } from "./comparison.ts";
import { readFiles } from "./files.ts";
import { type Options, TUNING } from "./options.ts";
import { Player } from "./player.ts";

/** How long a slider must rest before the scene runs again, in milliseconds. */
const SETTLE = 60;
/** How long the old run stays while the new one catches up with it, in milliseconds. */
const PATIENCE = 300;

/** What the page shows, and all that its controls can do. */
export class Playground {
  readonly catalog: BuiltIn[];
  readonly player: Player;
  readonly options = signal<Options>({});
  /** It stays, and runs on, until another has opened. */
  readonly shown = signal<Comparison>();
  /** The scene that is being opened. */
  readonly opening = signal<Source>();
  readonly errors = signal<string[]>([]);
  /** The bodies that the user has asked the camera to follow. */
  readonly follow = signal<string[]>([]);
  /** Where the user has moved the camera to. See `Orbit.numbers`. */
  readonly view = signal<number[]>();
  /** The tick that is shown: the player's, unless that has not run yet. */
  readonly tick = computed(() => Math.min(this.player.tick.value, this.shown.value?.reached.value ?? 0));
  private stopShown = new AbortController();
  private stopOpening: AbortController | undefined;
  private settling: number | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    engine: Engine,
  ) {
    this.catalog = engine.ask("catalog", {});
    this.player = new Player(engine);
  }

  complain(error: unknown): void {
    this.errors.value = [...this.errors.value, causeOf(error)];
  }

  /** Opens another scene with its own settings, and with the policies and frames that the user chose. */
  async choose(source: Source): Promise<void> {
    this.errors.value = [];
    const own = { hz: undefined, tolerance: undefined, iterations: undefined, seconds: undefined };
    await this.open(source, { ...this.options.value, ...own });
  }

  async drop(files: File[]): Promise<void> {
    try {
      await this.choose(await readFiles(files));
    } catch (error) {
      this.errors.value = [causeOf(error)];
    }
  }

  change(change: Options): void {
    this.options.value = { ...this.options.value, ...change };
    if (!TUNING.some((key) => key in change)) return;
    clearTimeout(this.settling);
    this.settling = window.setTimeout(() => {
      const source = this.opening.value ?? this.shown.value?.source;
      if (source) void this.open(source, this.options.value);
    }, SETTLE);
  }

  /** Gives false if it failed; true if it is shown, or something else was asked for meanwhile. */
  async open(source: Source, options: Options, onShown?: () => void): Promise<boolean> {
    this.stopOpening?.abort();
    const stop = (this.stopOpening = new AbortController());
    const old = this.shown.value;
    this.options.value = options;
    this.opening.value = source;
    try {
      const known = old?.source === source ? old.cast : undefined;
      const next = await Comparison.start(this.module, source, options, known, stop.signal);
      if (known) await next.reach(this.sameMoment(next), PATIENCE);
      stop.signal.throwIfAborted();
      this.stopShown.abort();
      [this.stopShown, this.stopOpening] = [stop, undefined];
      batch(() => {
        this.show(next);
        onShown?.();
      });
      return true;
    } catch (error) {
      if (stop.signal.aborted) return true;
      this.cancel();
      this.complain(error);
      return false;
    }
  }

  /** Gives up the scene that is being opened, and puts the controls back to the one that is shown. */
  cancel(): void {
    this.stopOpening?.abort();
    this.opening.value = undefined;
    const tuning = this.shown.value?.options;
    if (tuning)
      this.options.value = {
        ...this.options.value,
        ...Object.fromEntries(TUNING.map((key) => [key, tuning[key]])),
      };
  }

  /** The whole scene as TOML, with the right side's settings. */
  writeScene(source: Source): Promise<string> {
    const { right: policy, hz, tolerance, iterations, seconds, drawing } = this.options.value;
    const tweaks = { policy, hz, tolerance, iterations, seconds, drawing };
    return new Promise((resolve, reject) => {
      startJob({ module: this.module, source, tweaks, task: "write" }, (news) => {
        if (news.kind === "written") resolve(news.toml);
        else if (news.kind === "failed") reject(new Error(news.cause));
      });
    });
  }

  /** The tick of `next` that is as far into the scene as the player is. */
  private sameMoment(next: Comparison): number {
    const seconds = this.player.tick.value / (this.shown.value ?? next).opened.settings.hz;
    return Math.min(Math.round(seconds * next.opened.settings.hz), next.last);
  }

  private show(next: Comparison): void {
    const old = this.shown.value;
    if (old?.source === next.source) {
      this.player.seek(this.sameMoment(next));
    } else {
      this.player.seek(0);
      this.player.playing.value = !matchMedia("(prefers-reduced-motion: reduce)").matches;
      this.follow.value = [];
      this.view.value = undefined;
    }
    this.shown.value = next;
    this.opening.value = undefined;
  }
}
