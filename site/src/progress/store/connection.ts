/** Open a course's database and read from it. A script in a lesson's head uses this too. */

import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";
import { lessonKey, prefixOf, takenKey } from "./names";
import type { Rows } from "./rows";

interface Schema extends DBSchema {
  rows: { key: string; value: string };
}

export type Database = IDBPDatabase<Schema>;
type Store = IDBPObjectStore<Schema, ["rows"], "rows", IDBTransactionMode>;

declare global {
  interface Window {
    earlyRows?: { prefix: string; keys: string[]; rows: Promise<Rows | undefined> };
  }
}

export function open(prefix: string, onLost?: () => void): Promise<Database> {
  return openDB<Schema>(`${prefix}work`, 1, {
    upgrade: (database) => database.createObjectStore("rows"),
    blocking: onLost,
    terminated: onLost,
  });
}

export async function rowsIn(store: Store, keys?: string[]): Promise<Rows> {
  const rows = (keys ?? (await store.getAllKeys())).map(
    async (key) => [key, await store.get(key)] as const,
  );
  return new Map((await Promise.all(rows)).flatMap(([key, text]) => (text ? [[key, text]] : [])));
}

/** Read on a connection of its own. Undefined if storage refuses. */
export async function readOnce(prefix: string, keys?: string[]): Promise<Rows | undefined> {
  try {
    const database = await open(prefix);
    const { store, done } = database.transaction("rows");
    database.close(); // It closes once the transaction is over.
    done.catch(() => {});
    return await rowsIn(store, keys);
  } catch {
    return undefined;
  }
}

/** Start reading the lesson's rows from the page's head. Later, they would wait for layout. */
export function readAhead(base: string): void {
  const home = new URL(base).pathname;
  const key = lessonKey(location.pathname.slice(home.length).replace(/\/[^/]*$/, ""));
  const [prefix, keys] = [prefixOf(home), [key, takenKey(key)]];
  window.earlyRows = { prefix, keys, rows: readOnce(prefix, keys) };
}
