/** Convert saved records from earlier formats to the current one. */

import { withVersions } from "./code-history";
import {
  type AnswerRecord,
  type CodeSection,
  type ExerciseRecord,
  isLessonRecord,
  type LabRecord,
  type LessonRecord,
  type TaskRecord,
  type Time,
  VERSION,
  type Version,
} from "./format";
import { mapValues } from "./values";

const UNKNOWN: Time = 0;

interface Format1 {
  visitedAt?: Time;
  labs: Record<string, LabRecord>;
  tasks: Record<string, TaskRecord & { hinted?: boolean; shown?: boolean }>;
  predictions: Record<string, AnswerRecord>;
  questions: Record<string, AnswerRecord>;
  exercises: Record<
    string,
    Omit<ExerciseRecord, "hints"> & { hints?: number; solutionSeen?: boolean }
  >;
  snippets: Record<string, { code: string; at: Time }>;
  setAside?: { section: CodeSection; id: string; code: string; at: Time }[];
  /** "reset ID" holds the code behind "Undo reset". */
  drafts?: Record<string, string>;
}

function fromFormat1({ setAside = [], drafts = {}, ...old }: Format1): LessonRecord {
  const when = (happened?: boolean) => (happened ? UNKNOWN : undefined);
  const answer = (each: AnswerRecord) => ({
    ...each,
    doneAt: each.firstRight ? each.firstAt : each.right ? each.at : undefined,
  });
  const record: LessonRecord = {
    ...old,
    tasks: mapValues(old.tasks, ({ hinted, shown, ...task }) => ({
      ...task,
      hintedAt: when(hinted),
      shownAt: when(shown),
    })),
    predictions: mapValues(old.predictions, answer),
    questions: mapValues(old.questions, answer),
    exercises: mapValues(old.exercises, ({ hints, solutionSeen, ...exercise }) => ({
      ...exercise,
      untimedHints: hints,
      solutionSeenAt: when(solutionSeen),
    })),
  };
  const keep = (section: CodeSection, id: string, { code, at }: Version) => {
    const editor = record[section][id] ?? { at };
    record[section][id] = withVersions(editor, [{ code, at, keptAt: at }]);
  };
  for (const [key, text] of Object.entries(drafts)) {
    const id = key.match(/^reset (.+)/)?.[1];
    if (!id) record.drafts = { ...record.drafts, [key]: text };
    else {
      // Resetting an exercise left its record, and resetting a snippet removed it.
      const section = id in old.exercises ? "exercises" : "snippets";
      keep(section, id, { code: text, at: old[section][id]?.at ?? old.visitedAt ?? UNKNOWN });
    }
  }
  for (const version of setAside) keep(version.section, version.id, version);
  return record;
}

/** Each step takes a lesson's record from the version that names it to the next. */
const MIGRATIONS: Record<number, (record: never) => unknown> = { 1: fromFormat1 };

/** A record that was written in `version`, in today's format. Undefined if it isn't one. */
export function readRecord(record: unknown, version: unknown): LessonRecord | undefined {
  for (let from = version; from !== VERSION; from++) {
    if (typeof from !== "number" || !MIGRATIONS[from]) return undefined;
    try {
      record = MIGRATIONS[from]?.(record as never);
    } catch {
      return undefined;
    }
  }
  return isLessonRecord(record) ? record : undefined;
}
