/** How much of a lesson is done. */

import type { LessonRecord } from "./format";

/** The ids that finish a lesson, from `author/records/outline.py`. */
export type Required = Record<"tasks" | "exercises" | "questions", string[]>;

export function progressOf(required: Required, record?: LessonRecord) {
  const times = [
    ...required.tasks.map((id) => record?.tasks[id]?.doneAt),
    ...required.exercises.map((id) => record?.exercises[id]?.passedAt),
    ...required.questions.map((id) => record?.questions[id]?.doneAt),
  ];
  const [done, total] = [times.filter(Boolean).length, times.length];
  return { done, total, finished: done === total && (total > 0 || Boolean(record?.visitedAt)) };
}
