import { batch, computed, signal } from "@preact/signals";
import { causeOf } from "../cause.ts";
import type { Engine } from "../engine/engine.ts";
import { type Source, startJob } from "../engine/job.ts";
import { type BuiltIn, RECORDED, type SceneText } from "../engine/protocol.ts";
import { Comparison, Damaged } from "./comparison.ts";
import { readFiles } from "./files.ts";
import { type Options, sharedTweaks, TUNING } from "./options.ts";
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
  /** The recording that the errors are about, if a part of it can be played. */
  readonly damaged = signal<Damaged>();
  /** What the user should know, though nothing has failed. */
  readonly notes = signal<string[]>([]);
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

  dismiss(): void {
    [this.errors.value, this.damaged.value, this.notes.value] = [[], undefined, []];
  }

  /**
   * Opens another scene with its own settings, and with the frames that the user chose. A built-in scene keeps the
   * chosen policies too, and a file has its own.
   */
  async choose(source: Source): Promise<void> {
    this.dismiss();
    const { left, right, fps, hitch, speed, drawing } = this.options.value;
    const policies = source.files.length ? {} : { left, right: right === RECORDED ? undefined : right };
    if (!(await this.open(source, { ...policies, fps, hitch, speed }))) this.change({ drawing });
  }

  async drop(files: File[]): Promise<void> {
    try {
      await this.choose(await readFiles(files));
    } catch (error) {
      this.dismiss();
      this.complain(error);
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
      const known = old?.source === source && old.options.from === options.from ? old.cast : undefined;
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
      if (error instanceof Damaged) this.damaged.value = error;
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
  writeScene(source: Source): Promise<SceneText> {
    const { right: policy, drawing, fixes } = this.options.value;
    const tweaks = { ...sharedTweaks(this.options.value), policy, drawing, fixes };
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
    if (old?.source === next.source && old.opened.first === next.opened.first) {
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
