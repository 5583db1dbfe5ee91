/** Small operations on saved JSON. */

import { isObject } from "./shapes";

type Maybe = number | undefined;

export const least = (a: Maybe, b: Maybe) =>
  a === undefined || b === undefined ? (a ?? b) : Math.min(a, b);
export const most = (a: Maybe, b: Maybe) =>
  a === undefined || b === undefined ? (a ?? b) : Math.max(a, b);

/** Undefined if there is no text, or it is not JSON. */
export function parsed(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** Throws if it is given no map, as a damaged record may do. */
export function mapValues<A, B>(map: Record<string, A>, change: (value: A, id: string) => B) {
  if (!isObject(map)) throw new TypeError("Not a map");
  return Object.fromEntries(Object.entries(map).map(([id, value]) => [id, change(value, id)]));
}

/** Whether two values are the same JSON, in whatever order their fields are. */
export function same(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => same(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}
