/**
 * A lesson embedded in another site. A browser may isolate or erase a frame's storage, so the
 * student is offered a tab of its own, and their work is carried over to it.
 */

import { base, find, page, say } from "../pages/page";
import { allWork, importWork } from "../progress/transfer/course-work";
import { Refusal, readFile, writeFile } from "../progress/transfer/file";
import { reloadAndSay } from "../progress/ui/reload";
import { notify } from "../ui/notices";

const ASKING = "tinkerbook wants the frame's work";

const bar = find(document, "#framed");

/** Accept messages only from that window, and only if it is a page of this site. */
function hear(from: () => Window | null, act: (data: unknown) => void): void {
  addEventListener("message", ({ source, origin, data }) => {
    if (source && source === from() && origin === base.origin) act(data);
  });
}

export function offerOwnTab(anchor: string): void {
  let tab: Window | null = null;
  hear(
    () => tab,
    async (data) => {
      if (data !== ASKING) return;
      const file = writeFile(await allWork(), page.course, undefined, Date.now());
      tab?.postMessage(file, base.origin);
    },
  );
  find(bar, ".primary").onclick = () => {
    tab = open(`${location.pathname}?from-frame${anchor}`);
    if (tab) return;
    notify(bar.dataset.blocked ?? "", { lasting: true });
    find(document, "[data-opens=work]").click();
  };
}

/** Import the frame's work into this tab. Like any import, it can be undone. */
export function takeWorkFromFrame(): void {
  history.replaceState(history.state, "", location.pathname + location.hash);
  hear(
    () => opener,
    async (file) => {
      try {
        const work = await readFile(new Blob([String(file)]), page.course);
        if (await importWork(work, false)) reloadAndSay(bar.dataset.brought ?? "");
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        notify(say(refusal.words, refusal.slots), { lasting: true });
      }
    },
  );
  opener?.postMessage(ASKING, base.origin);
}
