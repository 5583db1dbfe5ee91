/** The whole course's saved work: gathering it, merging into it, resetting it. */

import { page } from "../page";
import { isStudent, Refusal, type Student, type Work } from "./file";
import { emptyRecord, type LessonRecord, type SetAside } from "./format";
import { keepingCode, mergeRecords, versionsIn } from "./merge";
import {
  decode,
  encode,
  keep,
  lessonKey,
  load,
  recordOf,
  STUDENT_KEY,
  savedLessons,
} from "./storage";
import { saved } from "./store";

/** Stands in for storage that is blocked or full. */
let unsavedStudent: Student | undefined;

export function student(): Student {
  try {
    const stored: unknown = unsavedStudent ?? JSON.parse(load(STUDENT_KEY) ?? "");
    if (isStudent(stored)) return stored;
  } catch {}
  return { id: "", name: "" };
}

/** Keep the name, and give the student an id if they have none. */
export function identify(name = student().name): Student {
  const id = student().id || crypto.getRandomValues(new Uint32Array(2)).join("-");
  unsavedStudent = keep(STUDENT_KEY, JSON.stringify({ id, name })) ? undefined : { id, name };
  return { id, name };
}

/** Every readable record. This page's comes from memory, which has what storage refused. */
export function allRecords(): Map<string, LessonRecord> {
  const records = new Map<string, LessonRecord>();
  for (const lesson of savedLessons()) {
    const record = recordOf(lesson);
    if (record) records.set(lesson, record);
  }
  if (page.lesson) records.set(page.lesson, saved.read());
  return records;
}

export function unreadableLessons(): string[] {
  return savedLessons().filter((lesson) => !recordOf(lesson));
}

/** A new epoch makes each open tab of the lesson reload instead of writing old work back. */
function replacement(lesson: string, record: LessonRecord): [string, string] {
  const key = lessonKey(lesson);
  const epoch = Math.max(Date.now(), (decode(load(key))?.epoch ?? 0) + 1);
  return [key, encode({ epoch, record })];
}

function writeAllOrNothing(writes: [string, string][]): void {
  const undo: [string, string | null][] = [];
  for (const [key, text] of writes) {
    undo.unshift([key, load(key)]);
    if (keep(key, text)) continue;
    for (const [written, before] of undo) keep(written, before);
    throw new Refusal("progress.no_room");
  }
}

/** Merge `theirs` into what is saved. */
export function importWork(theirs: Work): { changed: boolean; setAside: boolean } {
  let setAside = false;
  const ours = allRecords();
  const writes: [string, string][] = [];
  for (const [lesson, record] of theirs.lessons) {
    if (!recordOf(lesson)) throw new Refusal("progress.would_overwrite", { lesson });
    const before = ours.get(lesson) ?? emptyRecord();
    const after = mergeRecords(before, record);
    // Merging a record with itself puts its fields in the order that `after` has.
    const same = JSON.stringify(after) === JSON.stringify(mergeRecords(before, before));
    if (!same) writes.push(replacement(lesson, after));
    setAside ||= (after.setAside?.length ?? 0) > (before.setAside?.length ?? 0);
  }
  const { id, name } = student();
  const joined = { id: id || theirs.student.id, name: name || theirs.student.name };
  writeAllOrNothing([...writes, [STUDENT_KEY, JSON.stringify(joined)]]);
  return { changed: writes.length > 0, setAside };
}

/** Put code that was set aside back in its editor, and set aside what is there now. */
export function putBack(lesson: string, { section, id, code }: SetAside): void {
  const record = allRecords().get(lesson) ?? emptyRecord();
  const editors = { ...record[section], [id]: { ...record[section][id], code, at: Date.now() } };
  const swapped = keepingCode({ ...record, [section]: editors }, versionsIn(record));
  writeAllOrNothing([replacement(lesson, swapped)]);
}

export function resetLesson(lesson: string): void {
  const [key, text] = replacement(lesson, emptyRecord());
  if (!keep(key, text)) keep(key, null);
}

export function resetCourse(): void {
  for (const lesson of savedLessons()) resetLesson(lesson);
  keep(STUDENT_KEY, null);
}
