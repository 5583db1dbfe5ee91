/** Undo an import in one lesson's work, while keeping what the student has done since. */

import { bounded, replaced, versionOf, withVersions } from "../store/code-history";
import type { AnswerRecord, CodeRecord, ExerciseRecord, LessonRecord, Time } from "../store/format";
import { isObject } from "../store/shapes";
import { same } from "../store/values";

/** A value before the import, as the import left it, and as it is now. */
type Stages<T> = [before: T | undefined, after: T | undefined, current: T];
type Revert<T> = (stages: Stages<T>) => T | undefined;

const whole = <T>([before, after, current]: Stages<T>) => (same(after, current) ? before : current);

function each<T>([before, after, current]: Stages<Record<string, T>>, revert: Revert<T>) {
  const entries = Object.entries(current).map(([id, value]) => {
    const stages: Stages<T> = [before?.[id], after?.[id], value];
    return [id, same(after?.[id], value) ? before?.[id] : revert(stages)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** For records whose fields stand each on its own. */
function byField<T>(stages: Stages<T>): T {
  return isObject(stages[2]) ? each(stages as Stages<Record<string, unknown>>, byField) : stages[2];
}

/** The student has answered since the import, on top of whatever answers it brought. */
function revertAnswer([before, after, current]: Stages<AnswerRecord>): AnswerRecord {
  if (!after || same(before, after)) return current;
  const { last, right, at } = current;
  const tries = Math.max(current.attempts - after.attempts, 1);
  // Only the last of those tries is known, and it can't stand for the first of several.
  const first = tries === 1 ? { first: last, firstRight: right } : { first: "", firstRight: false };
  const earlier = before ?? { ...first, firstAt: at, attempts: 0 };
  const attempts = earlier.attempts + tries;
  const doneSince = after.doneAt === undefined ? current.doneAt : right ? at : undefined;
  return { ...earlier, last, right, at, attempts, doneAt: before?.doneAt ?? doneSince };
}

function revertCode(
  [before = { at: 0 }, after = { at: 0 }, current]: Stages<CodeRecord>,
  now: Time,
) {
  const imported = ({ code }: { code?: string }) =>
    (code === after.code || versionOf(after, code)) &&
    code !== before.code &&
    !versionOf(before, code);
  const since = (current.history ?? []).filter((version) => !imported(version));
  const editor = bounded(
    withVersions({ code: before.code, at: before.at, history: before.history }, since),
  );
  if (current.code === after.code || imported(current)) return editor;
  // What was typed since the import stays in the editor, and what it displaced is kept.
  return replaced(editor, current.code, now);
}

function revertExercise(stages: Stages<ExerciseRecord>, now: Time): ExerciseRecord {
  const record = { ...byField(stages), ...revertCode(stages, now) };
  const [before] = stages;
  // If the import brought a pass, a later pass recorded no time, so find it in the history.
  const ownPass = record.history?.find(
    ({ code, verdict }) => verdict?.passed && !(before && versionOf(before, code)?.verdict?.passed),
  );
  return { ...record, passedAt: record.passedAt ?? ownPass?.at };
}

/** A draft that gave way to an imported right answer comes back. */
function revertDrafts(stages: Stages<LessonRecord["drafts"]>): LessonRecord["drafts"] {
  const [before, after] = stages;
  const dropped = Object.entries(before ?? {}).filter(([key]) => after?.[key] === undefined);
  const drafts = { ...Object.fromEntries(dropped), ...byField(stages) };
  return before || Object.keys(drafts).length ? drafts : undefined;
}

export function unmerge(
  before: LessonRecord,
  after: LessonRecord,
  current: LessonRecord,
  now: Time,
): LessonRecord {
  const of = <K extends keyof LessonRecord>(key: K): Stages<LessonRecord[K]> => [
    before[key],
    after[key],
    current[key],
  ];
  const reviews = byField(of("reviews"));
  return {
    visitedAt: whole(of("visitedAt")),
    labs: each(of("labs"), whole),
    tasks: each(of("tasks"), byField),
    predictions: each(of("predictions"), whole),
    questions: each(of("questions"), revertAnswer),
    exercises: each(of("exercises"), (stages) => revertExercise(stages, now)),
    snippets: each(of("snippets"), (stages) => revertCode(stages, now)),
    drafts: revertDrafts(of("drafts")),
    reviews: Object.keys(reviews ?? {}).length ? reviews : undefined,
  };
}
