/** A new attempt starts with nothing done, and loses no code. */

import { page } from "../page";
import { rowsElsewhere } from "../progress/database";
import { CODE_SECTIONS } from "../progress/format";
import { prefixInLms } from "../progress/place";
import { underNewNames } from "../progress/renames";
import { recordsIn } from "../progress/rows";
import { saved } from "../progress/store";
import { onlyHistory } from "../progress/work";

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
