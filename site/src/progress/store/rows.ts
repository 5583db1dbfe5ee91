/** What the database's rows hold: each lesson's record, the student, and the last import. */

import { emptyRecord, hasWork, type LessonRecord, VERSION } from "./format";
import { readRecord } from "./migrations";
import { lessonKey } from "./names";

/** JSON by key. */
export type Rows = Map<string, string>;

export type Trouble = "blocked" | "full";

export class StorageRefusal extends Error {
  constructor(readonly trouble: Trouble) {
    super(`Storage is ${trouble}`);
  }
}

export interface Stored {
  /** It rises when the work is replaced wholesale, which makes each open tab of it reload. */
  epoch: number;
  /** The epoch of the last reset. What a tab did in an earlier epoch is not wanted. */
  resetIn?: number;
  record: LessonRecord;
}

/** The lessons that these keys name, including any that the course no longer has. */
export function lessonsOf(keys: Iterable<string>): string[] {
  return [...keys].flatMap((key) => key.match(/^lesson (.+)/)?.[1] ?? []).sort();
}

export function encode(stored: Stored): string {
  return JSON.stringify({ version: VERSION, ...stored });
}

/** Undefined if the text is damaged or comes from a newer version. */
export function decode(text: string | undefined): Stored | undefined {
  if (text === undefined) return { epoch: 0, record: emptyRecord() };
  try {
    const { version, epoch, resetIn, record: written } = JSON.parse(text);
    const record = readRecord(written, version);
    return record && { epoch: Number(epoch) || 0, resetIn, record };
  } catch {
    return undefined;
  }
}

/** Undefined if what is stored can't be read. */
export function storedIn(rows: Rows, lesson: string): Stored | undefined {
  return decode(rows.get(lessonKey(lesson)));
}

/** Every readable record, but for those that a reset or a move has left blank. */
export function recordsIn(rows: Rows): Map<string, LessonRecord> {
  const records = new Map<string, LessonRecord>();
  for (const lesson of lessonsOf(rows.keys())) {
    const record = storedIn(rows, lesson)?.record;
    if (record && (record.visitedAt || hasWork(record))) records.set(lesson, record);
  }
  return records;
}

/** Start a new epoch with this record. */
export function replaceRecord(
  rows: Rows,
  lesson: string,
  record: LessonRecord,
  { isReset = false } = {},
): void {
  // An unreadable record has no epoch, so use the time, which is larger than any count.
  const before: Omit<Stored, "record"> = storedIn(rows, lesson) ?? { epoch: Date.now() };
  const epoch = before.epoch + 1;
  rows.set(lessonKey(lesson), encode({ epoch, resetIn: isReset ? epoch : before.resetIn, record }));
}
