/**
 * Bring in the work that earlier releases kept in localStorage, under the same keys as the rows.
 *
 * It is copied and not moved, because a tab of such a release may still be open, and would show
 * blank editors if its work vanished. The database keeps the text that it last took in, so whatever
 * that tab does later can be told apart and added.
 */

import { isStudent } from "../transfer/file";
import { changesIn, withChanges } from "./changes";
import { emptyRecord } from "./format";
import { LAST_IMPORT_KEY, lessonKey, STUDENT_KEY, takenKey } from "./names";
import { local } from "./place";
import { decode, encode, type Rows } from "./rows";
import { parsed } from "./values";

function laterRecord(ours: string, taken: string | undefined, text: string): string {
  const [stored, before, after] = [ours, taken, text].map(decode);
  if (!stored || !after) return ours;
  const changes = changesIn(after.record, [before?.record ?? emptyRecord()]);
  return encode({ ...stored, record: withChanges(stored.record, changes, Date.now()) });
}

function laterStudent(ours: string, taken: string | undefined, text: string): string {
  const [stored, before, after] = [ours, taken, text]
    .map(parsed)
    .map((each) => (isStudent(each) ? each : undefined));
  if (!stored || !after) return ours;
  const latest = (field: "name" | "login") =>
    (after[field] || "") === (before?.[field] || "") ? stored[field] : after[field];
  return JSON.stringify({ ...stored, name: latest("name"), login: latest("login") });
}

/** Add what is new there to the rows. Returns what to do once those are stored. */
export function takeInFormerWork(rows: Rows, isWanted: (key: string) => boolean): (() => void)[] {
  const keys = [...local.keys(lessonKey("")), STUDENT_KEY, LAST_IMPORT_KEY].filter(isWanted);
  return keys.flatMap((key) => {
    const [text, taken, ours] = [local.get(key), rows.get(takenKey(key)), rows.get(key)];
    if (text === undefined || text === taken) return [];
    if (key === LAST_IMPORT_KEY) {
      rows.set(key, text);
      return () => local.delete(key);
    }
    // A reset has not reached localStorage yet, or the browser was killed before it reached the disk.
    if (taken && Number(decode(taken)?.resetIn) > (decode(text)?.epoch ?? 0)) {
      return () => {
        local.delete(key);
        local.set(key, taken);
      };
    }
    const later = key === STUDENT_KEY ? laterStudent : laterRecord;
    rows.set(key, ours === undefined ? text : later(ours, taken, text));
    rows.set(takenKey(key), text);
    return () => {};
  });
}

/** Blank a lesson's former copy, in a new epoch, so that a tab which still uses it reloads. */
export function resetFormerWork(rows: Rows, lesson: string): void {
  const key = takenKey(lessonKey(lesson));
  if (!rows.has(key)) return;
  const epoch = Math.max(Date.now(), (decode(rows.get(key))?.epoch ?? 0) + 1);
  rows.set(key, encode({ epoch, resetIn: epoch, record: emptyRecord() }));
}
