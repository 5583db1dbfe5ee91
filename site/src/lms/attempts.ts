/**
 * Choose the saved work for the attempt that the LMS has opened. SCORM 1.2 does not name attempts,
 * so the player gives each an id and stores that in the LMS.
 *
 * A student's activities share one store, so that an exercise can build on last week's code. A
 * second attempt at the same steps gets a store of its own, and so starts with none done.
 */

import { type IDBPDatabase, openDB } from "idb";
import type { Stores } from "./contract";

export interface Attempt extends Stores {
  /** Empty if it was begun in a package that gave no ids. */
  id: string;
  /** Its steps, as in suspend_data. */
  codes: string[];
  /** Whether the LMS has stored the id. If not, an unknown id or none may mean this attempt. */
  hasReachedLms: boolean;
}

const TABLE = "attempts";
/** If storage has not answered by then, the lessons open without it. */
const PATIENCE_MS = 5000;

/** The attempts that one browser has seen of one student in one course, the latest last. */
export class Attempts {
  #key: string[];
  #database: Promise<IDBPDatabase>;

  constructor(course: string, student: string) {
    this.#key = [course, student];
    const upgrade = (database: IDBPDatabase) => database.createObjectStore(TABLE);
    this.#database = (async () => openDB("tinkerbook attempts", 1, { upgrade }))();
  }

  /** `id` is undefined if the LMS gave nothing. Its page may give one that its server lacks. */
  async open(
    id: string | undefined,
    codes: string[],
    { hasReachedLms }: Pick<Attempt, "hasReachedLms">,
  ): Promise<Attempt> {
    const newId = id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    const opened = { id: newId, codes, hasReachedLms };
    let attempt = begun(opened, []);
    const noted = this.#change((seen) => {
      const ours = new Set(codes);
      const rivals = seen.filter((each) => each.codes.some((code) => ours.has(code)));
      const unsent = rivals.filter((each) => !each.hasReachedLms);
      const known = seen.find((each) => each.id === opened.id) ?? unsent.at(-1);
      attempt = known ? resumed(opened, known) : begun(opened, rivals);
      return [...seen.filter((each) => each !== known), attempt];
    });
    await Promise.race([noted, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    return attempt;
  }

  async noteReached(attempt: Attempt): Promise<void> {
    if (attempt.hasReachedLms) return;
    attempt.hasReachedLms = true;
    await this.#change((seen) => seen.map((each) => (each.id === attempt.id ? attempt : each)));
  }

  async #change(change: (seen: Attempt[]) => Attempt[]): Promise<void> {
    try {
      const { store, done } = (await this.#database).transaction(TABLE, "readwrite");
      const write = async () => store.put(change((await store.get(this.#key)) ?? []), this.#key);
      await Promise.all([write(), done]);
    } catch {
      // Where storage is blocked there is no earlier work to keep apart.
    }
  }
}

type Opened = Omit<Attempt, keyof Stores>;

/** Update a known attempt. If its id never reached the LMS, adopt the id that the LMS has. */
function resumed(opened: Opened, known: Attempt): Attempt {
  return {
    ...known,
    id: opened.hasReachedLms ? opened.id : known.id,
    codes: [...new Set([...known.codes, ...opened.codes])],
    hasReachedLms: known.hasReachedLms || opened.hasReachedLms,
  };
}

function begun(opened: Opened, rivals: Attempt[]): Attempt {
  const earlierStores = opened.id ? [...new Set(rivals.map((each) => each.store))] : [];
  return { ...opened, store: earlierStores.length ? opened.id : "", earlierStores };
}
