/** Saved work in localStorage: one key for each lesson, under the site's path. */

import { base } from "../page";
import { emptyRecord, type LessonRecord, readRecord, VERSION } from "./format";

export interface Stored {
  /** Changes when the work is replaced wholesale, by a reset or an import. */
  epoch: number;
  record: LessonRecord;
}

// A path has no spaces, so one course's prefix never begins another's keys.
const PREFIX = `tinkerbook ${base.pathname} `;

export const STUDENT_KEY = `${PREFIX}student`;
export const lessonKey = (lesson: string) => `${PREFIX}lesson ${lesson}`;

/** The lessons that have something saved, including any that the course no longer has. */
export function savedLessons(): string[] {
  const prefix = lessonKey("");
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => key.slice(prefix.length)).sort();
  } catch {
    return [];
  }
}

/** Null if there is nothing, or if the browser blocks storage. */
export function load(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Null removes the key. False if storage is blocked or full. */
export function keep(key: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function encode(stored: Stored): string {
  return JSON.stringify({ version: VERSION, ...stored });
}

/** Undefined if the text is damaged or comes from a newer version. */
export function decode(text: string | null): Stored | undefined {
  if (text === null) return { epoch: 0, record: emptyRecord() };
  try {
    const parsed = JSON.parse(text);
    const record = readRecord(parsed.record, parsed.version);
    return record && { epoch: Number(parsed.epoch) || 0, record };
  } catch {
    return undefined;
  }
}

/** Undefined if what is stored can't be read. */
export function recordOf(lesson: string): LessonRecord | undefined {
  return decode(load(lessonKey(lesson)))?.record;
}
