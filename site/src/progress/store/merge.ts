/** Merge two copies of a lesson's work. Merging the same copy again changes nothing. */

import { bounded, leaving, nextKeptAt, versionOf, withVersions } from "./code-history";
import type {
  AnswerRecord,
  CodeRecord,
  ExerciseRecord,
  LessonRecord,
  Reviews,
  TaskRecord,
  Time,
} from "./format";
import { least, most } from "./values";

const newer = <T extends { at: Time }>(a: T, b: T) => (b.at > a.at ? b : a);

function byId<T>(ours: Record<string, T>, theirs: Record<string, T>, merge: (a: T, b: T) => T) {
  const merged = new Map(Object.entries(ours));
  for (const [id, b] of Object.entries(theirs)) {
    const a = merged.get(id);
    merged.set(id, a === undefined ? b : merge(a, b));
  }
  return Object.fromEntries(merged);
}

// The larger count is taken, and not the sum, since both copies may count the same attempts.
function mergeTasks(a: TaskRecord, b: TaskRecord): TaskRecord {
  return {
    doneAt: least(a.doneAt, b.doneAt),
    attempts: most(a.attempts, b.attempts),
    hintedAt: least(a.hintedAt, b.hintedAt),
    shownAt: least(a.shownAt, b.shownAt),
  };
}

function mergeAnswers(a: AnswerRecord, b: AnswerRecord): AnswerRecord {
  const { first, firstRight, firstAt } = b.firstAt < a.firstAt ? b : a;
  const standing = a.right === b.right ? newer(a, b) : a.right ? a : b;
  const attempts = Math.max(a.attempts, b.attempts);
  return { ...standing, first, firstRight, firstAt, attempts, doneAt: least(a.doneAt, b.doneAt) };
}

const mergeReviews = (a: Reviews, b: Reviews): Reviews => ({ ...b, ...a });

/** Choose the copy whose code goes in the editor. `both` has their merged history. */
function prevailing(ours: ExerciseRecord, theirs: ExerciseRecord, both: CodeRecord): CodeRecord {
  if (!theirs.code?.trim()) return ours;
  if (!ours.code?.trim()) return theirs;
  // The student had that code here, and has moved on from it.
  if (versionOf(ours, theirs.code) && ours.at >= theirs.at) return ours;
  const merit = ({ code, passedAt }: ExerciseRecord) =>
    versionOf(both, code)?.verdict?.passed ? 2 : Number(passedAt !== undefined);
  if (merit(ours) === merit(theirs)) return newer(ours, theirs);
  return merit(ours) > merit(theirs) ? ours : theirs;
}

function mergeCode(ours: CodeRecord, theirs: CodeRecord, now: Time): CodeRecord {
  const both = withVersions(ours, theirs.history ?? []);
  const winner = prevailing(ours, theirs, both);
  const loser = leaving(winner === ours ? theirs : ours, nextKeptAt(both, now));
  const alreadyKept = winner === ours && versionOf(both, loser.code)?.keptAt !== undefined;
  const losing = loser.code === winner.code || alreadyKept ? [] : [loser];
  return bounded(withVersions({ code: winner.code, at: winner.at, history: both.history }, losing));
}

function mergeExercises(a: ExerciseRecord, b: ExerciseRecord, now: Time): ExerciseRecord {
  const passedAt = least(a.passedAt, b.passedAt);
  return {
    ...mergeCode(a, b, now),
    attempts: most(a.attempts, b.attempts),
    passedAt,
    attemptsToPass: (passedAt === a.passedAt ? a : b).attemptsToPass,
    passed: b.passed ? [...new Set([...(a.passed ?? []), ...b.passed])] : a.passed,
    mistakes: b.mistakes ? byId(a.mistakes ?? {}, b.mistakes, Math.max) : a.mistakes,
    hints: b.hints ? byId(a.hints ?? {}, b.hints, Math.min) : a.hints,
    untimedHints: most(a.untimedHints, b.untimedHints),
    solutionSeenAt: least(a.solutionSeenAt, b.solutionSeenAt),
    skipped: a.skipped || (b.skipped ?? a.skipped),
  };
}

/** A draft is shown in place of an answer, so drop one that would hide the other's right answer. */
function mergeDrafts(ours: LessonRecord, theirs: LessonRecord): LessonRecord["drafts"] {
  if (!ours.drafts && !theirs.drafts) return undefined;
  const isRightIn = ({ questions }: LessonRecord, key: string) =>
    key.startsWith("questions ") && questions[key.slice("questions ".length)]?.right;
  const taken = Object.entries(theirs.drafts ?? {}).filter(([key]) => !isRightIn(ours, key));
  const kept = Object.entries(ours.drafts ?? {}).filter(
    ([key]) => isRightIn(ours, key) || !isRightIn(theirs, key),
  );
  const drafts = [...taken, ...kept];
  return drafts.length || ours.drafts ? Object.fromEntries(drafts) : undefined;
}

export function mergeRecords(ours: LessonRecord, theirs: LessonRecord, now: Time): LessonRecord {
  return {
    visitedAt: most(ours.visitedAt, theirs.visitedAt),
    labs: byId(ours.labs, theirs.labs, newer),
    tasks: byId(ours.tasks, theirs.tasks, mergeTasks),
    predictions: byId(ours.predictions, theirs.predictions, mergeAnswers),
    questions: byId(ours.questions, theirs.questions, mergeAnswers),
    exercises: byId(ours.exercises, theirs.exercises, (a, b) => mergeExercises(a, b, now)),
    snippets: byId(ours.snippets, theirs.snippets, (a, b) => mergeCode(a, b, now)),
    drafts: mergeDrafts(ours, theirs),
    reviews: theirs.reviews ? byId(ours.reviews ?? {}, theirs.reviews, mergeReviews) : ours.reviews,
  };
}
