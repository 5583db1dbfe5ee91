/** Two copies of a lesson's work as one. Merging the same copy again changes nothing. */

import type {
  AnswerRecord,
  ExerciseRecord,
  LessonRecord,
  SetAside,
  TaskRecord,
  Time,
} from "./format";

type Maybe = number | undefined;
const least = (a: Maybe, b: Maybe) =>
  a === undefined || b === undefined ? (a ?? b) : Math.min(a, b);
// Counts aren't added: the two copies may share a past.
const most = (a: Maybe, b: Maybe) =>
  a === undefined || b === undefined ? (a ?? b) : Math.max(a, b);
const either = (a?: boolean, b?: boolean) => a || (b ?? a);
const newer = <T extends { at: Time }>(a: T, b: T) => (b.at > a.at ? b : a);

function byId<T>(ours: Record<string, T>, theirs: Record<string, T>, merge: (a: T, b: T) => T) {
  const merged = new Map(Object.entries(ours));
  for (const [id, b] of Object.entries(theirs)) merged.set(id, merge(merged.get(id) ?? b, b));
  return Object.fromEntries(merged);
}

function mergeTasks(a: TaskRecord, b: TaskRecord): TaskRecord {
  return {
    ...a,
    doneAt: least(a.doneAt, b.doneAt),
    attempts: most(a.attempts, b.attempts),
    hinted: either(a.hinted, b.hinted),
    shown: either(a.shown, b.shown),
  };
}

function mergeAnswers(a: AnswerRecord, b: AnswerRecord): AnswerRecord {
  const { first, firstRight, firstAt } = b.firstAt < a.firstAt ? b : a;
  const standing = a.right === b.right ? newer(a, b) : a.right ? a : b;
  return { ...standing, first, firstRight, firstAt, attempts: Math.max(a.attempts, b.attempts) };
}

function mergeExercises(a: ExerciseRecord, b: ExerciseRecord): ExerciseRecord {
  const written = a.code === undefined ? b : b.code === undefined ? a : newer(a, b);
  return {
    ...a,
    code: written.code,
    at: written.code === undefined ? newer(a, b).at : written.at,
    attempts: most(a.attempts, b.attempts),
    passedAt: least(a.passedAt, b.passedAt),
    passed: b.passed ? [...new Set([...(a.passed ?? []), ...b.passed])] : a.passed,
    mistakes: b.mistakes ? byId(a.mistakes ?? {}, b.mistakes, Math.max) : a.mistakes,
    hints: most(a.hints, b.hints),
    solutionSeen: either(a.solutionSeen, b.solutionSeen),
    skipped: either(a.skipped, b.skipped),
  };
}

function codeIn(record: LessonRecord): SetAside[] {
  return (["exercises", "snippets"] as const).flatMap((section) =>
    Object.entries(record[section]).flatMap(([id, { code, at }]) =>
      code?.trim() ? [{ section, id, code, at }] : [],
    ),
  );
}

/** Set aside each of `versions` that isn't in an editor of `record`, once. */
export function keepingCode(record: LessonRecord, versions: SetAside[]): LessonRecord {
  const name = ({ section, id, code }: SetAside) => JSON.stringify([section, id, code]);
  const seen = new Set(codeIn(record).map(name));
  const setAside = versions.filter((each) => !seen.has(name(each)) && seen.add(name(each)));
  return { ...record, setAside: setAside.length ? setAside : undefined };
}

/** Every version of the student's code, in an editor or not. */
export function versionsIn(record: LessonRecord): SetAside[] {
  return [...(record.setAside ?? []), ...codeIn(record)];
}

export function mergeRecords(ours: LessonRecord, theirs: LessonRecord): LessonRecord {
  const merged = {
    ...ours,
    visitedAt: most(ours.visitedAt, theirs.visitedAt),
    labs: byId(ours.labs, theirs.labs, newer),
    tasks: byId(ours.tasks, theirs.tasks, mergeTasks),
    predictions: byId(ours.predictions, theirs.predictions, mergeAnswers),
    questions: byId(ours.questions, theirs.questions, mergeAnswers),
    exercises: byId(ours.exercises, theirs.exercises, mergeExercises),
    snippets: byId(ours.snippets, theirs.snippets, newer),
    drafts: theirs.drafts ? byId(ours.drafts ?? {}, theirs.drafts, (a) => a) : ours.drafts,
  };
  return keepingCode(merged, [...versionsIn(ours), ...versionsIn(theirs)]);
}
