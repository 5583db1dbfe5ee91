/** Copy an earlier attempt's code into a new attempt's history, with no step marked as done. */

import { page } from "../pages/page";
import { rowsElsewhere } from "../progress/store/database";
import { CODE_SECTIONS } from "../progress/store/format";
import { saved } from "../progress/store/lesson-work";
import { prefixInLms } from "../progress/store/place";
import { underNewNames } from "../progress/store/renames";
import { recordsIn } from "../progress/store/rows";
import { onlyHistory } from "../progress/transfer/course-work";

/** From the latest attempt that opened this lesson, which has the code of those before it. */
export async function bringEarlierCode(lesson: string, stores: string[]): Promise<void> {
  for (const store of [...stores].reverse()) {
    const records = recordsIn(await rowsElsewhere(prefixInLms(store)));
    const earlier = underNewNames(records, page.renames, Date.now()).get(lesson);
    if (!earlier?.visitedAt) continue;
    const kept = onlyHistory(earlier);
    saved.update((record) => {
      for (const section of CODE_SECTIONS) {
        // Ticks from another device may be here already.
        for (const [id, editor] of Object.entries(kept[section])) {
          record[section][id] = { ...editor, ...record[section][id] };
        }
      }
    });
    return;
  }
}
