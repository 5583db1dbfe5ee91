/** Read and change lessons' records, first taking in any work that is still in localStorage. */

import { page } from "../../pages/page";
import { takeInNotes } from "./closing-notes";
import { changeRows, readRows } from "./database";
import { emptyRecord, type LessonRecord } from "./format";
import { takeInFormerWork } from "./former-storage";
import { LAST_IMPORT_KEY, lessonKey, takenKey } from "./names";
import { PREFIX } from "./place";
import { underNewNames } from "./renames";
import {
  encode,
  lessonsOf,
  type Rows,
  recordsIn,
  replaceRecord,
  StorageRefusal,
  storedIn,
} from "./rows";
import { same } from "./values";

/** The keys of some rows, or undefined for all of them. */
type Keys = string[] | undefined;

const { renames } = page;
const otherTabs = openChannel();

/** Firefox refuses a channel where it blocks storage, and there is then nothing to tell. */
function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel(`${PREFIX}work`);
  } catch {
    return undefined;
  }
}

export const formerNames = (lesson: string): string[] =>
  Object.keys(renames.lessons).filter((old) => renames.lessons[old] === lesson);

/** These keys, and those of related rows: the lessons' former names, and their `taken` copies. */
function widened(keys: Keys): Keys {
  if (!keys) return undefined;
  const former = lessonsOf(keys).flatMap(formerNames).map(lessonKey);
  return [...keys, ...former].flatMap((key) => [key, takenKey(key)]);
}

/** Move work to the names that the course now uses. Returns whether there was any to move. */
function followRenames(rows: Rows): boolean {
  if (!Object.keys({ ...renames.lessons, ...renames.ids }).length) return false;
  const stored = recordsIn(rows);
  const moved = underNewNames(stored, renames, Date.now());
  const changed = [...new Set([...stored.keys(), ...moved.keys()])].filter(
    // What can't be read is never overwritten, so work that belongs there waits where it is.
    (lesson) =>
      storedIn(rows, renames.lessons[lesson] ?? lesson) &&
      !same(stored.get(lesson), moved.get(lesson)),
  );
  for (const lesson of changed) replaceRecord(rows, lesson, moved.get(lesson) ?? emptyRecord());
  return changed.length > 0;
}

/** Returns what to do once the rows are stored, or undefined if they were up to date. */
function bringUpToDate(rows: Rows, keys: Keys): (() => void)[] | undefined {
  const isWanted = (key: string) => keys?.includes(key) ?? true;
  const chores = [...takeInFormerWork(rows, isWanted), ...takeInNotes(rows, isWanted)];
  return followRenames(rows) || chores.length ? chores : undefined;
}

/** All of the change is stored or, if this rejects, none of it. Resolves to the rows after it. */
export async function changeWork(keys: Keys, change: (rows: Rows) => void): Promise<Rows> {
  try {
    return await changeOnce(keys, change);
  } catch (refusal) {
    // New work matters more than being able to undo an import.
    const isFull = refusal instanceof StorageRefusal && refusal.trouble === "full";
    if (!isFull || !keys) throw refusal;
    const freed = await changeRows([LAST_IMPORT_KEY], (rows) => rows.clear());
    if (!freed.length) throw refusal;
    return changeOnce(keys, change);
  }
}

async function changeOnce(keys: Keys, change: (rows: Rows) => void): Promise<Rows> {
  const wanted = widened(keys);
  let changed: Rows = new Map();
  let chores: (() => void)[] = [];
  const altered = await changeRows(wanted, (rows) => {
    chores = bringUpToDate(rows, wanted) ?? [];
    change(rows);
    changed = rows;
  });
  for (const chore of chores) chore();
  if (altered.length) otherTabs?.postMessage(altered);
  return changed;
}

/** Where storage is blocked, `isWhole` is false and the rows have only what localStorage has. */
export async function readWork(keys?: Keys): Promise<{ rows: Rows; isWhole: boolean }> {
  const wanted = widened(keys);
  const stored = await readRows(wanted).catch(() => undefined);
  const rows: Rows = stored ?? new Map();
  const isBehind = bringUpToDate(rows, wanted) && stored;
  return {
    rows: isBehind ? await changeWork(keys, () => {}).catch(() => rows) : rows,
    isWhole: Boolean(stored),
  };
}

/** The records of those of these lessons that have one which can be read. */
export async function recordsOf(lessons: string[]): Promise<Map<string, LessonRecord>> {
  return lessons.length ? recordsIn((await readWork(lessons.map(lessonKey))).rows) : new Map();
}

/** Change the records of lessons other than this page's. Rejects with a `StorageRefusal`. */
export async function changeRecords(
  lessons: string[],
  change: (record: LessonRecord, lesson: string) => void,
): Promise<void> {
  await changeWork(lessons.map(lessonKey), (rows) => {
    for (const lesson of lessons) {
      const stored = storedIn(rows, lesson);
      if (!stored) continue;
      const before = encode(stored);
      change(stored.record, lesson);
      if (encode(stored) !== before) rows.set(lessonKey(lesson), encode(stored));
    }
  });
}

/** Call `listener` whenever another tab may have changed one of these lessons. */
export function onChangeElsewhere(lessons: string[], listener: () => void): void {
  const keys = lessons.map(lessonKey);
  otherTabs?.addEventListener("message", ({ data }: MessageEvent<string[]>) => {
    if (keys.some((key) => data.includes(key))) listener();
  });
  // This hears a closing tab's note, or a tab of an older release that saves in localStorage.
  addEventListener("storage", ({ key, newValue }) => {
    const isOurs = newValue && key?.startsWith(PREFIX);
    if (isOurs && lessons.some((lesson) => key?.endsWith(` ${lesson}`))) listener();
  });
  // A page in the back-forward cache hears neither.
  addEventListener("pageshow", (event) => event.persisted && listener());
}

/** Give `show` the records of these lessons, now and whenever another tab changes one. */
export function watchRecords(
  lessons: string[],
  show: (records: Map<string, LessonRecord>) => void,
): Promise<void> {
  const refresh = async () => show(await recordsOf(lessons));
  onChangeElsewhere(lessons, refresh);
  return refresh();
}
