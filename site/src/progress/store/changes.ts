/** Find what this tab changed in a record, and apply that to a copy that other tabs changed. */

import { replaced } from "./code-history";
import {
  CODE_SECTIONS,
  type CodeSection,
  type ExerciseRecord,
  emptyRecord,
  type LessonRecord,
  type Time,
} from "./format";
import { mergeRecords } from "./merge";
import { same } from "./values";

export interface Changes {
  /** Only the labs, tasks, answers, editors and drafts that changed. */
  record: LessonRecord;
  droppedDrafts: string[];
  /** The code that each of those editors had before, by section and id. Null is the author's. */
  formerCode: Record<string, (string | null)[]>;
}

type Entries = Record<string, unknown>;

/** What in `record` differs from any of `earlier`, the versions that storage may hold. */
export function changesIn(record: LessonRecord, earlier: LessonRecord[]): Changes {
  const changed = emptyRecord();
  const { visitedAt, ...sections } = record;
  for (const section of Object.keys(sections) as (keyof typeof sections)[]) {
    const entries = Object.entries(record[section] ?? {}).filter(([id, entry]) =>
      earlier.some((each) => !same((each[section] as Entries | undefined)?.[id], entry)),
    );
    if (entries.length) changed[section] = Object.fromEntries(entries);
  }
  const formerCode = CODE_SECTIONS.flatMap((section) =>
    Object.keys(changed[section]).map((id) => [
      `${section} ${id}`,
      earlier.map((each) => each[section][id]?.code ?? null),
    ]),
  );
  const formerDrafts = earlier.flatMap(({ drafts = {} }) => Object.keys(drafts));
  return {
    record: { ...changed, visitedAt },
    droppedDrafts: formerDrafts.filter((key) => record.drafts?.[key] === undefined),
    formerCode: Object.fromEntries(formerCode),
  };
}

/** Give both copies of an editor the same code. If both were edited, the later edit wins. */
function agreed(
  stored: ExerciseRecord,
  changed: ExerciseRecord,
  formerCode: (string | null)[],
  now: Time,
): [ExerciseRecord, ExerciseRecord] {
  const editedHere = formerCode.some((code) => code !== (changed.code ?? null));
  const editedElsewhere = !formerCode.includes(stored.code ?? null);
  const isOvertaken = !editedHere || (editedElsewhere && stored.at > changed.at);
  const { code, at } = isOvertaken ? stored : changed;
  const agreeing = (editor: ExerciseRecord) => {
    const isSuperseded = !editedHere || (!editedElsewhere && editor.at <= at);
    const { history } = isSuperseded ? editor : replaced(editor, code, now);
    return { ...editor, code, at, history, skipped: changed.skipped };
  };
  return [agreeing(stored), agreeing(changed)];
}

/** Adding the same changes again changes nothing. */
export function withChanges(stored: LessonRecord, changes: Changes, now: Time): LessonRecord {
  const [theirs, ours] = [structuredClone(stored), structuredClone(changes.record)];
  const agreeOn = (section: CodeSection, id: string, changed: ExerciseRecord) => {
    const former = changes.formerCode[`${section} ${id}`] ?? [];
    const editor = theirs[section][id];
    if (editor) [theirs[section][id], ours[section][id]] = agreed(editor, changed, former, now);
  };
  for (const section of CODE_SECTIONS) {
    for (const [id, changed] of Object.entries(ours[section])) agreeOn(section, id, changed);
  }
  const merged = mergeRecords(ours, theirs, now);
  // Unlike an import, this is the student at work, so the last answer stands even if it is wrong.
  for (const [id, answer] of Object.entries(merged.questions)) {
    const [a, b] = [theirs.questions[id], ours.questions[id]];
    if (!a || !b) continue;
    const { last, right, at } = a.at > b.at ? a : b;
    merged.questions[id] = { ...answer, last, right, at };
  }
  if (stored.drafts || ours.drafts) merged.drafts = { ...stored.drafts, ...ours.drafts };
  for (const key of changes.droppedDrafts) delete merged.drafts?.[key];
  return merged;
}
