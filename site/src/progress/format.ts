/** What is saved of a student's work. Everything is keyed by the author's stable ids. */

import { isCount, isFlag, isText, listOf, mapOf, optional, shape } from "./shapes";

/** Milliseconds since 1970, by the student's clock. */
export type Time = number;

export interface LabRecord {
  /** Opaque to the shell: Python makes it, and repairs it if the lesson has changed. */
  session: unknown;
  at: Time;
}

export interface TaskRecord {
  doneAt?: Time;
  /** Commits of a challenge. */
  attempts?: number;
  hinted?: boolean;
  shown?: boolean;
}

/** A prediction or a quiz question. */
export interface AnswerRecord {
  /** An option's id, or the text that was typed. */
  first: string;
  firstRight: boolean;
  firstAt: Time;
  last: string;
  right: boolean;
  attempts: number;
  at: Time;
}

export interface ExerciseRecord {
  /** Absent until the student edits the starter. */
  code?: string;
  at: Time;
  attempts?: number;
  passedAt?: Time;
  /** Names of the functions that have passed. */
  passed?: string[];
  /** How often each named mistake was met, by its message. */
  mistakes?: Record<string, number>;
  hints?: number;
  solutionSeen?: boolean;
  skipped?: boolean;
}

export interface SnippetRecord {
  code: string;
  at: Time;
}

/** The older of two versions of some code that met in a merge. */
export interface SetAside extends SnippetRecord {
  section: "exercises" | "snippets";
  id: string;
}

export interface LessonRecord {
  visitedAt?: Time;
  labs: Record<string, LabRecord>;
  tasks: Record<string, TaskRecord>;
  predictions: Record<string, AnswerRecord>;
  questions: Record<string, AnswerRecord>;
  exercises: Record<string, ExerciseRecord>;
  snippets: Record<string, SnippetRecord>;
  setAside?: SetAside[];
  /** Answers not yet checked, and the code that "Undo reset" brings back. */
  drafts?: Record<string, string>;
}

export const VERSION = 1;

/** Each step takes a lesson's record from the version that names it to the next. */
const MIGRATIONS: Record<number, (record: unknown) => unknown> = {};

export function emptyRecord(): LessonRecord {
  return { labs: {}, tasks: {}, predictions: {}, questions: {}, exercises: {}, snippets: {} };
}

/** A record that was written in `version`, in today's format. Undefined if it isn't one. */
export function readRecord(record: unknown, version: unknown): LessonRecord | undefined {
  for (let from = version; from !== VERSION; from++) {
    if (typeof from !== "number" || !MIGRATIONS[from]) return undefined;
    record = MIGRATIONS[from]?.(record);
  }
  return isLessonRecord(record) ? record : undefined;
}

const maybeTime = optional(isCount);
const maybeCount = optional(isCount);
const maybeFlag = optional(isFlag);

const isAnswer = shape<AnswerRecord>({
  first: isText,
  firstRight: isFlag,
  firstAt: isCount,
  last: isText,
  right: isFlag,
  attempts: isCount,
  at: isCount,
});

const isLessonRecord = shape<LessonRecord>({
  visitedAt: maybeTime,
  labs: mapOf(shape<LabRecord>({ session: () => true, at: isCount })),
  tasks: mapOf(
    shape<TaskRecord>({
      doneAt: maybeTime,
      attempts: maybeCount,
      hinted: maybeFlag,
      shown: maybeFlag,
    }),
  ),
  predictions: mapOf(isAnswer),
  questions: mapOf(isAnswer),
  exercises: mapOf(
    shape<ExerciseRecord>({
      code: optional(isText),
      at: isCount,
      attempts: maybeCount,
      passedAt: maybeTime,
      passed: optional(listOf(isText)),
      mistakes: optional(mapOf(isCount)),
      hints: maybeCount,
      solutionSeen: maybeFlag,
      skipped: maybeFlag,
    }),
  ),
  snippets: mapOf(shape<SnippetRecord>({ code: isText, at: isCount })),
  drafts: optional(mapOf(isText)),
  setAside: optional(
    listOf(
      shape<SetAside>({
        section: (value) => value === "exercises" || value === "snippets",
        id: isText,
        code: isText,
        at: isCount,
      }),
    ),
  ),
});
