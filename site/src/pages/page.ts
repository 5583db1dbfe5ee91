/** The data that the build writes into each page, and small helpers for words and the DOM. */

import type { Renames } from "../progress/store/renames";
import type { Packages, RuntimeFiles } from "../runtime/protocol";

export interface PageData {
  /** Relative address of the site's root. */
  root: string;
  course: string;
  /** "ml6/margins" on a lesson's page. */
  lesson?: string;
  renames: Renames;
  words: Record<string, string>;
  runtime: RuntimeFiles;
  /** Packs that hold the lesson's Python. */
  packs: string[];
  packages: Packages | null;
  /** False in a preview, where a service worker would only get in the way. */
  offline: boolean;
  /** In a SCORM package, the lessons that it holds, and the addresses of those that it lacks. */
  packed?: string[];
  absent?: string[];
  /** Other files that are fetched on demand, by name. */
  assets: Record<string, string>;
}

export const page: PageData = JSON.parse(find(document, "#page-data").textContent ?? "");

/** The site's root. Its path keys saved work and caches. */
export const base = new URL(page.root, document.baseURI);

/** The words for `area.key`, with each {slot} filled. */
export function say(key: string, slots: Record<string, string | number> = {}): string {
  return (page.words[key] ?? key).replace(/\{(\w+)\}/g, (_, slot) => String(slots[slot]));
}

/** An element that the template guarantees. */
export function find<E extends Element = HTMLElement>(root: ParentNode, selector: string): E {
  const element = root.querySelector<E>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

export function findAll<E extends Element = HTMLElement>(root: ParentNode, selector: string): E[] {
  return [...root.querySelectorAll<E>(selector)];
}

/** Act once, when the element first comes this near to the screen. */
export function whenWithin(rootMargin: string, element: Element, act: () => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      act();
    },
    { rootMargin },
  );
  observer.observe(element);
}
