/** Does one job, and tells the page as it goes. */

import { causeOf } from "../cause.ts";
import { Engine } from "./engine.ts";
import type { Cast, Job, News, Tick } from "./job.ts";
import { buffersOf, makeLooks } from "./look.ts";
import { RECORDED } from "./protocol.ts";

const BATCH_MILLISECONDS = 40;

function tell(news: News, transfer: Transferable[] = []): void {
  postMessage(news, { transfer });
}

function describe(engine: Engine): Cast {
  const { figures, looks } = engine.ask("looks", {});
  return { figures, looks: makeLooks(looks, engine.numbers()) };
}

function measure(engine: Engine, milliseconds = 0): Tick {
  return { ...engine.ask("state", {}), numbers: engine.numbers(), milliseconds };
}

function tick(engine: Engine): Tick {
  engine.ask("prepare", {});
  const start = performance.now();
  engine.ask("tick", {});
  return measure(engine, performance.now() - start);
}

function run(engine: Engine, last: number): void {
  for (let done = 0; done < last;) {
    const ticks: Tick[] = [];
    const until = performance.now() + BATCH_MILLISECONDS;
    do ticks.push(tick(engine));
    while (++done < last && performance.now() < until);
    tell(
      { kind: "ticks", ticks },
      ticks.map(({ numbers }) => numbers.buffer),
    );
  }
}

async function work({ module, source, tweaks, task }: Job): Promise<void> {
  const engine = await Engine.start(module);
  for (const { name, bytes } of source.files) engine.ask("addFile", { name }, bytes);
  const opened = engine.ask("open", { name: source.name, tweaks });
  if (task === "write") {
    tell({ kind: "written", toml: engine.ask("toml", {}) });
    return;
  }
  const cast = task === "describe and run" ? describe(engine) : undefined;
  tell({ kind: "opened", opened, cast, start: measure(engine) }, buffersOf(cast?.looks ?? []));
  run(engine, opened.last);
  tell({ kind: "examined", findings: opened.settings.policy === RECORDED ? [] : engine.ask("doctor", {}) });
}

onmessage = (event: MessageEvent<Job>) => {
  work(event.data).catch((error: unknown) => tell({ kind: "failed", cause: causeOf(error) }));
};
