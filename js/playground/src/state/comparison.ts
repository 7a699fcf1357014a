import { computed } from "@preact/signals";
import { type Cast, type Job, type Source, startJob } from "../engine/job.ts";
import { type Fix, type Opened, RECORDED } from "../engine/protocol.ts";
import { type Options, sharedTweaks } from "./options.ts";
import { Run } from "./run.ts";

/** A recording that is cut off or damaged, and of which some ticks are left. */
export class Damaged extends Error {
  constructor(
    readonly source: Source,
    loss: string,
    readonly ticks: number,
  ) {
    super(`${source.name}: ${loss}`);
  }
}

/** One scene, running under two policies. */
export class Comparison {
  /** The latest tick that both sides have run. */
  readonly reached = computed(() => Math.min(...this.runs.map((run) => run.reached.value)));
  readonly finished = computed(() =>
    this.runs.some((run) => run.finished && run.reached.value === this.reached.value),
  );
  readonly firstCrash = computed(() => {
    const reached = this.reached.value;
    const crashes = this.runs.flatMap((run) => run.firstCrash ?? []).filter(({ tick }) => tick <= reached);
    return crashes.sort((a, b) => a.tick - b.tick)[0];
  });

  private constructor(
    readonly source: Source,
    readonly options: Options,
    readonly cast: Cast,
    readonly runs: readonly [Run, Run],
  ) {}

  /** Starts both sides, which go on until `stop` is aborted. `known` saves describing a scene again. */
  static async start(
    module: WebAssembly.Module,
    source: Source,
    options: Options,
    known: Cast | undefined,
    stop: AbortSignal,
  ): Promise<Comparison> {
    const side = (policy: string | undefined, fixes: Fix[] | undefined, task: Job["task"]) =>
      startRun({ module, source, task, tweaks: { ...sharedTweaks(options), policy, fixes } }, stop);
    const [left, right] = await Promise.all([
      side(options.left ?? RECORDED, undefined, "run"),
      side(options.right, options.fixes, known ? "run" : "describe and run"),
    ]);
    const { recording, settings } = right.run.opened;
    if (recording?.loss && !source.recover) throw new Damaged(source, recording.loss, settings.ticks);
    const cast = known ?? right.cast;
    if (!cast?.figures.length) throw new Error(`${source.name}: it has no bodies to show`);
    return new Comparison(source, options, cast, [left.run, right.run]);
  }

  /** The scene and its settings, as the right side has them. */
  get opened(): Opened {
    return this.runs[1].opened;
  }

  get last(): number {
    return this.runs[1].last;
  }

  /** Waits until both sides have run that tick, but no longer than `milliseconds`. */
  async reach(tick: number, milliseconds: number): Promise<void> {
    let stopListening: (() => void) | undefined;
    await new Promise<void>((resolve) => {
      setTimeout(resolve, milliseconds);
      stopListening = this.reached.subscribe((reached) => {
        if (reached >= tick) resolve();
      });
    });
    stopListening?.();
  }

  name(body: number): string {
    return this.cast.figures[body]?.name ?? "";
  }
}

function startRun(job: Job, stop: AbortSignal): Promise<{ run: Run; cast: Cast | undefined }> {
  return new Promise((resolve, reject) => {
    let run: Run | undefined;
    const stopJob = startJob(job, (news) => {
      if (news.kind === "opened") {
        run = new Run(news.opened, news.start);
        resolve({ run, cast: news.cast });
      } else if (news.kind === "ticks") {
        run?.add(news.ticks);
      } else if (news.kind === "examined" && run) {
        run.findings.value = news.findings;
      } else if (news.kind === "failed") {
        if (run) run.failure.value = news.cause;
        else reject(new Error(news.cause));
      }
    });
    stop.addEventListener("abort", () => {
      stopJob();
      reject(new Error("stopped"));
    });
  });
}
