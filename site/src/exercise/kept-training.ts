/** Store a project's latest training results and models, so that they survive a reload. */

import { type IDBPObjectStore, openDB } from "idb";
import { page } from "../pages/page";
import type { SavedCode } from "../progress/store/code";
import { isHomeless, PREFIX } from "../progress/store/place";
import type { Report } from "./report";
import { type KeptTraining, readTrainings } from "./untrusted";

const STORE = "trainings";
const MOST_KEPT = 3;
const MOST_PRINTED = 100_000;
// Results are shown only once they are stored, or after this long if storage does not answer.
const PATIENCE_MS = 2000;

type Store = IDBPObjectStore<unknown, [typeof STORE], typeof STORE, "readwrite">;

/** One transaction. With no storage, nothing is kept and the result is undefined. */
async function inStore<T>(use: (store: Store) => Promise<T>): Promise<T | undefined> {
  if (isHomeless) return undefined;
  try {
    const database = await openDB(`${PREFIX}trainings`, 1, {
      upgrade: (created) => void created.createObjectStore(STORE),
    });
    const { store, done } = database.transaction(STORE, "readwrite");
    database.close(); // It closes once the transaction is over.
    return (await Promise.all([use(store), done]))[0];
  } catch {
    return undefined;
  }
}

const keyOf = (saved: SavedCode) => [page.lesson ?? "", saved.id];

/** A run replaces what is kept for the same code, unless it was stopped and that one was not. */
export async function keep(
  saved: SavedCode,
  code: string,
  report: Report,
  printed: string,
): Promise<void> {
  const { html, trained, model = null } = report;
  const isWhole = report.status !== "stopped";
  if (!(trained || isWhole)) return;
  const writing = inStore(async (store) => {
    const kept = readTrainings(await store.get(keyOf(saved)));
    const same = kept.find((each) => each.code === code);
    if (same?.isWhole && !isWhole) return;
    const others = kept.filter((each) => each !== same);
    const training = { code, html, printed: printed.slice(0, MOST_PRINTED), model, isWhole };
    await store.put((trained ? [training, ...others] : others).slice(0, MOST_KEPT), keyOf(saved));
  });
  await Promise.race([writing, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/** The training of the code in the editor, or else the last one if that code has not been run. */
export async function recall(saved: SavedCode): Promise<KeptTraining | undefined> {
  const stored = await inStore((store) => store.get(keyOf(saved)));
  // Keep only finished trainings whose grade is in saved work, since undoing an import removes it.
  const kept = readTrainings(stored).filter(
    ({ code, isWhole }) => !isWhole || saved.verdictOf(code),
  );
  return kept.find(({ code }) => code === saved.code) ?? (saved.verdict ? undefined : kept[0]);
}

/** For a reset: of one lesson, or else of them all. */
export function forgetTrainings(lesson?: string): Promise<unknown> {
  const range = lesson && IDBKeyRange.bound([lesson], [lesson, []]);
  return inStore((store) => (range ? store.delete(range) : store.clear()));
}
