/**
 * A page that is closing can't wait for IndexedDB. It leaves its last changes as a note in
 * localStorage, which answers at once, and the next page to read that lesson takes them in.
 */

import { type Changes, withChanges } from "./changes";
import { VERSION } from "./format";
import { readRecord } from "./migrations";
import { lessonKey } from "./names";
import { local } from "./place";
import { encode, type Rows, type Stored, storedIn } from "./rows";

/** A tab's changes, and the epoch (see rows.ts) that it read, if storage ever answered it. */
export interface Note extends Changes {
  epoch?: number;
}

/** It starts with the time, so notes sort in the order in which their pages opened. */
const TAB = `${Date.now()}-${Math.random()}`;
const ownKey = (lesson: string) => `note ${TAB} ${lesson}`;

export function leaveNote(lesson: string, note: Note): void {
  local.set(ownKey(lesson), JSON.stringify({ version: VERSION, ...note }));
}

export function withdrawNote(lesson: string): void {
  local.delete(ownKey(lesson));
}

/** A reset in another tab has made the changes unwanted. */
export const isOutdated = ({ epoch = Infinity }: Pick<Note, "epoch">, { resetIn = 0 }: Stored) =>
  epoch < resetIn;

function withNote(stored: Stored, text: string): Stored {
  try {
    const note = JSON.parse(text);
    const record = readRecord(note.record, note.version);
    if (!record || isOutdated(note, stored)) return stored;
    return { ...stored, record: withChanges(stored.record, { ...note, record }, Date.now()) };
  } catch {
    return stored;
  }
}

/** Add other pages' notes to the rows. Returns what to do once those are stored. */
export function takeInNotes(rows: Rows, isWanted: (key: string) => boolean): (() => void)[] {
  return local
    .keys("note ")
    .sort()
    .flatMap((key) => {
      const lesson = key.split(" ").slice(2).join(" ");
      if (key === ownKey(lesson) || !isWanted(lessonKey(lesson))) return [];
      const [text, stored] = [local.get(key), storedIn(rows, lesson)];
      if (!text) return [];
      if (stored) rows.set(lessonKey(lesson), encode(withNote(stored, text)));
      // Delete the note only if it is unchanged, since its tab may be alive and have left a newer
      // one.
      return () => local.get(key) === text && local.delete(key);
    });
}
