import "@fontsource-variable/inter/wght.css";
import "./styles/page.css";
import "./styles/stage.css";
import "./styles/timeline.css";
import "./styles/panels.css";

import moduleAddress from "playground.wasm?url";
import { render } from "preact";
import { causeOf } from "./cause.ts";
import { Engine } from "./engine/engine.ts";
import { Link } from "./state/link.ts";
import { Playground } from "./state/playground.ts";
import { App } from "./ui/App.tsx";

async function start(root: Element): Promise<void> {
  const response = await fetch(moduleAddress);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  // Not streamed, since that fails on a host that does not know the file's type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const playground = new Playground(module, await Engine.start(module));
  const link = new Link(playground);
  render(<App playground={playground} link={link} />, root);
  void link.follow();
}

const [root, status] = [document.querySelector("#app"), document.querySelector("#starting")];
if (root && status) {
  start(root).then(
    () => status.remove(),
    (error: unknown) => (status.textContent = `The physics engine could not be loaded: ${causeOf(error)}`),
  );
}
