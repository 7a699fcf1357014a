import type { Link } from "../state/link.ts";
import type { Playground } from "../state/playground.ts";
import { Doctor } from "./Doctor.tsx";
import { DropZone } from "./DropZone.tsx";
import { Export } from "./Export.tsx";
import { FrameControls, TickControls } from "./Controls.tsx";
import { Header } from "./Header.tsx";
import { Inspector } from "./Inspector.tsx";
import { useKeys } from "./keys.ts";
import { Notices } from "./Notices.tsx";
import { Stage } from "./Stage.tsx";
import { Timeline } from "./Timeline.tsx";
import { Transport } from "./Transport.tsx";

export function App({ playground, link }: { playground: Playground; link: Link }) {
  useKeys(playground);
  const shown = playground.shown.value;
  return (
    <>
      <Header playground={playground} />
      <main>
        <Notices playground={playground} />
        <Stage playground={playground} />
        {shown && (
          <>
            <Transport playground={playground} shown={shown} />
            <Timeline playground={playground} shown={shown} />
            <Inspector playground={playground} shown={shown} />
          </>
        )}
      </main>
      <aside aria-label="Findings and settings">
        {shown && (
          <>
            <Doctor playground={playground} shown={shown} />
            <TickControls playground={playground} shown={shown} />
            <FrameControls playground={playground} shown={shown} />
            <Export playground={playground} shown={shown} link={link} />
          </>
        )}
      </aside>
      <DropZone playground={playground} />
    </>
  );
}
