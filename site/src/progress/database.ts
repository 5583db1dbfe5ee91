/** The course's IndexedDB database, which holds rows of text by key. */

import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";
import { isHomeless, PREFIX } from "./place";
import { type Rows, StorageRefusal } from "./rows";

interface Schema extends DBSchema {
  rows: { key: string; value: string };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function disconnect(): void {
  connection?.then((database) => database.close()).catch(() => {});
  connection = undefined;
}

function connect(): Promise<IDBPDatabase<Schema>> {
  if (isHomeless) throw new Error("This page is outside its player");
  connection ??= open(PREFIX);
  return connection;
}

function open(prefix: string): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>(`${prefix}work`, 1, {
    upgrade: (database) => database.createObjectStore("rows"),
    blocking: disconnect,
    terminated: disconnect,
  });
}

function refusal(error: unknown): StorageRefusal {
  // Safari drops the connections of tabs in the background, so the next try gets a new one.
  disconnect();
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return new StorageRefusal(isFull ? "full" : "blocked");
}

type Store = IDBPObjectStore<Schema, ["rows"], "rows", IDBTransactionMode>;

async function rowsIn(store: Store, keys?: string[]): Promise<Rows> {
  const rows = (keys ?? (await store.getAllKeys())).map(
    async (key) => [key, await store.get(key)] as const,
  );
  return new Map((await Promise.all(rows)).flatMap(([key, text]) => (text ? [[key, text]] : [])));
}

/** The rows with these keys, or else all of them. Rejects with a `StorageRefusal`. */
export async function readRows(keys?: string[]): Promise<Rows> {
  try {
    const { store, done } = (await connect()).transaction("rows");
    // A lesson waits for this, so it does not wait for the transaction's end as well.
    done.catch(() => {});
    return await rowsIn(store, keys);
  } catch (error) {
    throw refusal(error);
  }
}

/** The rows of another attempt in an LMS, or none if storage refuses. */
export async function rowsElsewhere(prefix: string): Promise<Rows> {
  try {
    const database = await open(prefix);
    return await rowsIn(database.transaction("rows").store).finally(() => database.close());
  } catch {
    return new Map();
  }
}

/**
 * Let `change` alter those rows, with no other tab's write in between, and return the keys of
 * those that it altered. If it throws, or if storage refuses, nothing is stored.
 */
export async function changeRows(
  keys: string[] | undefined,
  change: (rows: Rows) => void,
): Promise<string[]> {
  let isChanging = false;
  try {
    const { store, done } = (await connect()).transaction("rows", "readwrite");
    const write = async () => {
      const before = await rowsIn(store, keys);
      const after = new Map(before);
      isChanging = true;
      change(after);
      isChanging = false;
      const altered = [...new Set([...before.keys(), ...after.keys()])].filter(
        (key) => before.get(key) !== after.get(key),
      );
      // A write that fails aborts the transaction, and only `done` says why.
      await Promise.allSettled(
        altered.map((key) =>
          after.has(key) ? store.put(after.get(key) ?? "", key) : store.delete(key),
        ),
      );
      return altered;
    };
    return (await Promise.all([write(), done]))[0];
  } catch (error) {
    throw isChanging ? error : refusal(error);
  }
}
