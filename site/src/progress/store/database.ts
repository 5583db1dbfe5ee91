/** The course's IndexedDB database, which holds rows of text by key. */

import { type Database, open, readOnce, rowsIn } from "./connection";
import { isHomeless, PREFIX } from "./place";
import { type Rows, StorageRefusal } from "./rows";
import { same } from "./values";

let connection: Promise<Database> | undefined;
let losses = 0;

/** How often the browser has closed this page's connection, as it does to erase the database. */
export const timesLost = (): number => losses;

function disconnect(): void {
  connection?.then((database) => database.close()).catch(() => {});
  connection = undefined;
}

function connect(): Promise<Database> {
  if (isHomeless) throw new Error("This page is outside its player");
  connection ??= open(PREFIX, () => {
    losses++;
    disconnect();
  });
  return connection;
}

function refusal(error: unknown): StorageRefusal {
  // Safari drops the connections of tabs in the background, so the next try gets a new one.
  disconnect();
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return new StorageRefusal(isFull ? "full" : "blocked");
}

/** The rows that the page's head read, if they are these. They go stale, so are used once. */
function readEarly(keys?: string[]): Promise<Rows | undefined> | undefined {
  const early = window.earlyRows;
  if (isHomeless || early?.prefix !== PREFIX || !same(early.keys, keys)) return undefined;
  window.earlyRows = undefined;
  return early.rows;
}

/** The rows with these keys, or else all of them. Rejects with a `StorageRefusal`. */
export async function readRows(keys?: string[]): Promise<Rows> {
  const early = await readEarly(keys);
  if (early) return early;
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
  return (await readOnce(prefix)) ?? new Map();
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
