/** What is saved of a student's work. Everything is keyed by the author's stable ids. */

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

export interface LessonRecord {
  visitedAt?: Time;
  labs: Record<string, LabRecord>;
  tasks: Record<string, TaskRecord>;
  predictions: Record<string, AnswerRecord>;
  questions: Record<string, AnswerRecord>;
  exercises: Record<string, ExerciseRecord>;
  snippets: Record<string, { code: string; at: Time }>;
}
