/** Move work that was saved under an id or address which the author has since changed. */

import { emptyRecord, type LessonRecord, type Section, type Time } from "./format";
import { mergeRecords } from "./merge";

/** Each maps a former name to today's. `author/checks/renames.py` makes them. */
export interface Renames {
  lessons: Record<string, string>;
  /** By today's lesson. */
  ids: Record<string, Partial<Record<Section, Record<string, string>>>>;
}

function withNewIds(record: LessonRecord, ids: Renames["ids"][string], now: Time): LessonRecord {
  let result = structuredClone(record);
  for (const section of Object.keys(ids) as Section[]) {
    for (const [old, id] of Object.entries(ids[section] ?? {})) {
      const [work, draft] = [result[section][old], result.drafts?.[`${section} ${old}`]];
      const reviews = section === "questions" ? result.reviews?.[old] : undefined;
      if (!work && !reviews && draft === undefined) continue;
      if (reviews) delete result.reviews?.[old];
      delete result[section][old];
      delete result.drafts?.[`${section} ${old}`];
      const moved = { ...emptyRecord(), [section]: work ? { [id]: work } : {} };
      if (draft !== undefined) moved.drafts = { [`${section} ${id}`]: draft };
      if (reviews) moved.reviews = { [id]: reviews };
      result = mergeRecords(result, moved, now);
    }
  }
  return result;
}

/** The records under today's names. Work under an old and a new name is merged. */
export function underNewNames(records: Map<string, LessonRecord>, renames: Renames, now: Time) {
  const result = new Map<string, LessonRecord>();
  for (const [name, saved] of records) {
    const lesson = renames.lessons[name] ?? name;
    const record = withNewIds(saved, renames.ids[lesson] ?? {}, now);
    const other = result.get(lesson);
    result.set(lesson, other ? mergeRecords(other, record, now) : record);
  }
  return result;
}
