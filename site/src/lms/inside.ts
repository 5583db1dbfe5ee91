/** A page inside a SCORM package: it syncs finished steps with the player, and fixes its links. */

import { base, page, say } from "../pages/page";
import { saved } from "../progress/store/lesson-work";
import { changeRecords, onChangeElsewhere, recordsOf } from "../progress/store/records";
import { identify, student } from "../progress/store/student";
import { notify } from "../ui/notices";
import { player } from "./around";
import type { Player } from "./contract";

/** An LMS serves files and not folders, and has only the pages that were packed. */
function follow(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]:not([download])");
  if (!link?.protocol.startsWith("http")) return;
  const address = `${link.origin}${link.pathname}`;
  if (!address.startsWith(base.href)) link.target = "_blank";
  else if (!address.endsWith("/")) return;
  else if (!page.absent?.includes(address.slice(base.href.length))) link.pathname += "index.html";
  else {
    event.preventDefault();
    notify(say("lms.not_packed"));
  }
}

/** Call it once `saved` is open, and before anything shows saved work. */
export async function joinPlayer(): Promise<void> {
  if (!page.packed) return;
  addEventListener("click", follow, { capture: true });
  if (player) await tradeTicks(player, page.packed);
  else notify(say("lms.outside"), { lasting: true });
}

async function tradeTicks(
  { exchange, attempt, student: { id, name } }: Player,
  lessons: string[],
): Promise<void> {
  if (!(await student()).name) await identify({ name, login: id });
  const others = lessons.filter((lesson) => lesson !== page.lesson);
  // If storage refuses them, the LMS still has its ticks.
  await changeRecords(others, (record, lesson) => exchange(lesson, record)).catch(() => {});
  // Take in other tabs' ticks, or this tab's next report to the LMS would undo them.
  onChangeElsewhere(lessons, async () => {
    for (const [lesson, record] of await recordsOf(lessons)) exchange(lesson, record);
  });
  if (!page.lesson) return;
  const { lesson } = page;
  if (attempt.earlierStores.length && !saved.read().visitedAt) {
    const { bringEarlierCode } = await import("./earlier-code");
    await bringEarlierCode(lesson, attempt.earlierStores);
  }
  saved.onUpdate((record) => exchange(lesson, record));
  saved.visit();
}
