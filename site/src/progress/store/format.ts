/** What is saved of a student's work. Everything is keyed by the author's stable ids. */

import { isCount, isFlag, isText, listOf, mapOf, optional, shape } from "./shapes";

export const VERSION = 2;

/** Milliseconds since 1970, by the student's clock. Zero stands for a time that is not known. */
export type Time = number;

export interface LabRecord {
  /** Opaque to the shell: Python makes it, and repairs it if the lesson has changed. */
  session: unknown;
  at: Time;
}

/** Help has the time of its first use, which tells whether it came before the task was done. */
export interface TaskRecord {
  doneAt?: Time;
  /** Commits of a challenge. */
  attempts?: number;
  hintedAt?: Time;
  shownAt?: Time;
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
  /** The first right answer. A later wrong one does not take it back. */
  doneAt?: Time;
}

/** Whether each first try on the Review page was right, by its time. */
export type Reviews = Record<Time, boolean>;

export interface Verdict {
  passed: boolean;
  /** The names of the functions that passed. */
  functions: string[];
}

/** Code that an editor once held. */
export interface Version {
  code: string;
  /** When it was last written or run. */
  at: Time;
  /** When a reset, an import or another version took its place. */
  keptAt?: Time;
  verdict?: Verdict;
  /** It passed once, though `verdict` does not say so, and so it is kept for good. */
  hasPassed?: boolean;
}

/** What is saved of an editor. */
export interface CodeRecord {
  /** Absent while the editor holds the author's code. */
  code?: string;
  /** When the code last changed. Nothing else moves it. */
  at: Time;
  /** Newest first, with each text once. */
  history?: Version[];
}

export interface ExerciseRecord extends CodeRecord {
  attempts?: number;
  passedAt?: Time;
  /** How many runs the first pass took. */
  attemptsToPass?: number;
  /** Names of the functions that have ever passed. */
  passed?: string[];
  /** How often each named mistake was met, by its message. */
  mistakes?: Record<string, number>;
  /** When each hint was opened, by its function and number, as in "slope 1". */
  hints?: Record<string, Time>;
  /** Format 1 kept only how many of the exercise's hints were open, counted from its first. */
  untimedHints?: number;
  solutionSeenAt?: Time;
  skipped?: boolean;
}

export interface LessonRecord {
  /** When the lesson was last worked in or, until then, first opened. */
  visitedAt?: Time;
  labs: Record<string, LabRecord>;
  tasks: Record<string, TaskRecord>;
  predictions: Record<string, AnswerRecord>;
  questions: Record<string, AnswerRecord>;
  exercises: Record<string, ExerciseRecord>;
  snippets: Record<string, CodeRecord>;
  /** Answers not yet checked, by section and id, as in "questions rise". */
  drafts?: Record<string, string>;
  /** By question. */
  reviews?: Record<string, Reviews>;
}

export type Section = Exclude<keyof LessonRecord, "visitedAt" | "drafts" | "reviews">;
export const CODE_SECTIONS = ["exercises", "snippets"] as const;
export type CodeSection = (typeof CODE_SECTIONS)[number];

export function emptyRecord(): LessonRecord {
  return { labs: {}, tasks: {}, predictions: {}, questions: {}, exercises: {}, snippets: {} };
}

/** Whether the student did more than open the lesson. */
export function hasWork(record: LessonRecord): boolean {
  return Object.values(record).some((section) => Object.keys(section ?? {}).length > 0);
}

const maybeTime = optional(isCount);
const maybeCount = optional(isCount);

const isAnswer = shape<AnswerRecord>({
  first: isText,
  firstRight: isFlag,
  firstAt: isCount,
  last: isText,
  right: isFlag,
  attempts: isCount,
  at: isCount,
  doneAt: maybeTime,
});

const isReviews = (value: unknown) =>
  mapOf(isFlag)(value) && Object.keys(value as Reviews).every((time) => /^\d+$/.test(time));

const isVersion = shape<Version>({
  code: isText,
  at: isCount,
  keptAt: maybeTime,
  hasPassed: optional(isFlag),
  verdict: optional(shape<Verdict>({ passed: isFlag, functions: listOf(isText) })),
});

const codeFields = { code: optional(isText), at: isCount, history: optional(listOf(isVersion)) };

export const isLessonRecord = shape<LessonRecord>({
  visitedAt: maybeTime,
  labs: mapOf(shape<LabRecord>({ session: () => true, at: isCount })),
  tasks: mapOf(
    shape<TaskRecord>({
      doneAt: maybeTime,
      attempts: maybeCount,
      hintedAt: maybeTime,
      shownAt: maybeTime,
    }),
  ),
  predictions: mapOf(isAnswer),
  questions: mapOf(isAnswer),
  exercises: mapOf(
    shape<ExerciseRecord>({
      ...codeFields,
      attempts: maybeCount,
      passedAt: maybeTime,
      attemptsToPass: maybeCount,
      passed: optional(listOf(isText)),
      mistakes: optional(mapOf(isCount)),
      hints: optional(mapOf(isCount)),
      untimedHints: maybeCount,
      solutionSeenAt: maybeTime,
      skipped: optional(isFlag),
    }),
  ),
  snippets: mapOf(shape<CodeRecord>(codeFields)),
  drafts: optional(mapOf(isText)),
  reviews: optional(mapOf(isReviews)),
});
