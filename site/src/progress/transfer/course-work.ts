/** The whole course's saved work: gathering it, merging into it, resetting it. */

import { page } from "../../pages/page";
import { judged, replaced } from "../store/code-history";
import {
  CODE_SECTIONS,
  emptyRecord,
  hasWork,
  type LessonRecord,
  type Time,
  VERSION,
} from "../store/format";
import { resetFormerWork } from "../store/former-storage";
import { saved } from "../store/lesson-work";
import { mergeRecords } from "../store/merge";
import { readRecord } from "../store/migrations";
import { LAST_IMPORT_KEY, lessonKey, STUDENT_KEY, takenKey } from "../store/names";
import { local } from "../store/place";
import { changeWork, formerNames, readWork } from "../store/records";
import { underNewNames } from "../store/renames";
import {
  lessonsOf,
  type Rows,
  recordsIn,
  replaceRecord,
  StorageRefusal,
  storedIn,
} from "../store/rows";
import { studentIn } from "../store/student";
import { mapValues, same } from "../store/values";
import { reasonFor } from "../ui/trouble";
import { isStudent, Refusal, type Student, type Work } from "./file";
import { unmerge } from "./unmerge";

interface Snapshot {
  student: Student;
  lessons: Record<string, LessonRecord>;
}

/** The lessons that an import changed, before it and after it. */
interface LastImport {
  version: number;
  at: Time;
  /** The name in the file. */
  name: string;
  before: Snapshot;
  after: Snapshot;
}

/** Every readable record. This page's comes from memory if storage refused it. */
function allRecords(rows: Rows): Map<string, LessonRecord> {
  const records = recordsIn(rows);
  if (page.lesson && saved.isUnsaved()) records.set(page.lesson, saved.read());
  return records;
}

export interface AllWork extends Work {
  unreadable: string[];
  /** False if storage is blocked, and so may hold work that is missing here. */
  isWhole: boolean;
}

export async function allWork(): Promise<AllWork> {
  await saved.flush();
  const { rows, isWhole } = await readWork();
  const unreadable = lessonsOf(rows.keys()).filter((lesson) => !storedIn(rows, lesson));
  return { student: studentIn(rows), lessons: allRecords(rows), unreadable, isWhole };
}

/**
 * Make all of `change` or none, and return whether it changed anything. If it did, a reload must
 * follow, so what this page has only in memory is stored too.
 */
async function replaceWork(change: (rows: Rows) => boolean): Promise<boolean> {
  await saved.flush();
  const { lesson } = page;
  let isChanged = false;
  try {
    await changeWork(undefined, (rows) => {
      const before = lesson && rows.get(lessonKey(lesson));
      isChanged = change(rows);
      if (!isChanged || !lesson || !saved.isUnsaved() || !storedIn(rows, lesson)) return;
      if (rows.get(lessonKey(lesson)) === before) replaceRecord(rows, lesson, saved.read());
    });
  } catch (error) {
    if (!(error instanceof StorageRefusal)) throw error;
    throw new Refusal("progress.no_room", { reason: reasonFor(error.trouble) });
  }
  if (isChanged && saved.isUnsaved()) saved.close();
  return isChanged;
}

function refuseIfUnreadable(rows: Rows, lesson: string): void {
  if (!storedIn(rows, lesson)) throw new Refusal("progress.would_overwrite", { lesson });
}

/**
 * Merge `theirs` into what is saved, and return whether that changed anything.
 * Only a student who says that the file is their own takes its name and id.
 */
export function importWork(theirs: Work, isOwn: boolean): Promise<boolean> {
  return replaceWork((rows) => mergeInto(rows, theirs, isOwn));
}

function mergeInto(rows: Rows, theirs: Work, isOwn: boolean): boolean {
  const [now, ours, here] = [Date.now(), allRecords(rows), studentIn(rows)];
  const { id, name, login } = theirs.student;
  const taken = { id, name: name || here.name, login: login || here.login };
  const before: Snapshot = { student: here, lessons: {} };
  const after: Snapshot = { student: isOwn ? taken : here, lessons: {} };
  for (const [lesson, record] of underNewNames(theirs.lessons, page.renames, now)) {
    refuseIfUnreadable(rows, lesson);
    const own = ours.get(lesson) ?? emptyRecord();
    const merged = mergeRecords(own, record, now);
    // A later visit alone is no change. With a fast clock, it would count as one at every import.
    if (same({ ...merged, visitedAt: own.visitedAt ?? merged.visitedAt }, own)) continue;
    before.lessons[lesson] = own;
    after.lessons[lesson] = merged;
    replaceRecord(rows, lesson, merged);
  }
  if (same(before, after)) return false;
  const last: LastImport = { version: VERSION, at: now, name, before, after };
  rows.set(LAST_IMPORT_KEY, JSON.stringify(last));
  rows.set(STUDENT_KEY, JSON.stringify(after.student));
  return true;
}

/** The import that can be undone, if there is one. */
export async function lastImport(): Promise<LastImport | undefined> {
  return lastImportIn((await readWork([LAST_IMPORT_KEY])).rows);
}

function lastImportIn(rows: Rows): LastImport | undefined {
  try {
    const last: LastImport = JSON.parse(rows.get(LAST_IMPORT_KEY) ?? "");
    for (const snapshot of [last.before, last.after]) {
      const lessons = mapValues(snapshot.lessons, (record) => readRecord(record, last.version));
      if (!isStudent(snapshot.student) || !Object.values(lessons).every(Boolean)) return undefined;
      const records = new Map(Object.entries(lessons as Snapshot["lessons"]));
      snapshot.lessons = Object.fromEntries(underNewNames(records, page.renames, last.at));
    }
    return last;
  } catch {
    return undefined;
  }
}

/** Returns whether there was still an import to undo. */
export function undoImport(): Promise<boolean> {
  return replaceWork(takeOutImport);
}

function takeOutImport(rows: Rows): boolean {
  const last = lastImportIn(rows);
  if (!last) return false;
  const ours = allRecords(rows);
  for (const [lesson, after] of Object.entries(last.after.lessons)) {
    refuseIfUnreadable(rows, lesson);
    const before = last.before.lessons[lesson] ?? emptyRecord();
    const current = ours.get(lesson) ?? emptyRecord();
    replaceRecord(rows, lesson, unmerge(before, after, current, Date.now()));
  }
  const [was, left, is] = [last.before.student, last.after.student, studentIn(rows)];
  const id = was.id === left.id ? is.id : was.id;
  const name = is.name === left.name ? was.name : is.name;
  const login = is.login === left.login ? was.login : is.login;
  rows.delete(LAST_IMPORT_KEY);
  rows.set(STUDENT_KEY, JSON.stringify({ id, name, login }));
  return true;
}

/** A new record, in which each editor's history has the code that `record` had. */
export function onlyHistory(record: LessonRecord): LessonRecord {
  const fresh = emptyRecord();
  for (const section of CODE_SECTIONS) {
    for (const [id, editor] of Object.entries(record[section])) {
      const { at, history } = replaced(editor, undefined, Date.now());
      const versions = history?.map((version) => judged(version));
      if (versions) fresh[section][id] = { at, history: versions };
    }
  }
  return fresh;
}

/** Reset one lesson or, if none is named, the course. */
export async function reset(erasesCode: boolean, only?: string): Promise<void> {
  const others = only ? [LAST_IMPORT_KEY] : [LAST_IMPORT_KEY, STUDENT_KEY, takenKey(STUDENT_KEY)];
  let [lessons, keepsCode]: [string[], boolean] = [[], true];
  try {
    await replaceWork((rows) => {
      const ours = allRecords(rows);
      lessons = only ? [only] : [...new Set([...lessonsOf(rows.keys()), ...ours.keys()])];
      keepsCode = false;
      for (const lesson of lessons) {
        const record = ours.get(lesson);
        const fresh = record && !erasesCode ? onlyHistory(record) : emptyRecord();
        keepsCode ||= hasWork(fresh);
        replaceRecord(rows, lesson, fresh, { isReset: true });
        for (const name of [lesson, ...formerNames(lesson)]) resetFormerWork(rows, name);
      }
      for (const key of others) rows.delete(key);
      return true;
    });
  } catch (refusal) {
    if (keepsCode) throw refusal;
    // A full database still lets rows be deleted.
    const keys = lessons.map(lessonKey);
    await replaceWork((rows) => {
      for (const key of [...others, ...keys, ...keys.map(takenKey)]) rows.delete(key);
      saved.close();
      return true;
    });
    for (const key of keys) local.delete(key);
  }
  if (!only) local.delete(STUDENT_KEY);
  // Reading the lessons also blanks their old copies in localStorage (former-storage.ts).
  await readWork(lessons.map(lessonKey));
}
