/** The prefix under which this course's work is stored, and safe access to localStorage. */

import { player } from "../../lms/around";
import { base, page } from "../../pages/page";
import { prefixOf } from "./names";

/** In an LMS students share browsers, and a package's path changes with each upload. */
export function prefixInLms(store: string): string {
  const whose = [player?.student.id ?? "", ...(store ? [store] : [])].map(encodeURIComponent);
  return prefixOf(["lms", page.course, ...whose].join(":"));
}

export const PREFIX = player ? prefixInLms(player.attempt.store) : prefixOf(base.pathname);

/** Whether nothing can be saved: a SCORM page outside its player doesn't know the student. */
export const isHomeless = Boolean(page.packed && !player);

function unlessRefused<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return isHomeless ? undefined : use(localStorage);
  } catch {
    return undefined;
  }
}

/** Where localStorage is blocked it seems empty, and where it is full a write is dropped. */
export const local = {
  keys: (start: string): string[] =>
    (unlessRefused(Object.keys) ?? [])
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length)),
  get: (key: string) => unlessRefused((storage) => storage.getItem(PREFIX + key)) ?? undefined,
  set: (key: string, text: string) =>
    unlessRefused((storage) => storage.setItem(PREFIX + key, text)),
  delete: (key: string) => unlessRefused((storage) => storage.removeItem(PREFIX + key)),
};
