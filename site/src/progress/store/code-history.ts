/** The earlier versions of one editor's code. Every change of code goes through here. */

import type { CodeRecord, Time, Verdict, Version } from "./format";
import { most } from "./values";

/**
 * An editor keeps this many versions that a reset or import replaced, and this many recent ones.
 */
const MOST_KEPT = 30;
const MOST_RECENT = 8;
/** Copies of longer code, one for each run, would soon fill the browser's storage. */
const LONGEST_RECENT = 20_000;
/** An edit that takes away this many characters at once, such as a paste over everything. */
const LARGE_CUT = 40;

const newestFirst = (a: Version, b: Version) => b.at - a.at || (a.code < b.code ? -1 : 1);

function joined(a: Version, b: Version): Version {
  const [newer, older] = b.at >= a.at ? [b, a] : [a, b];
  const version = { ...newer, keptAt: most(a.keptAt, b.keptAt) };
  return judged(version, newer.verdict ?? older.verdict, everPassed(older));
}

const everPassed = ({ verdict, hasPassed }: Version) => Boolean(verdict?.passed || hasPassed);

/** The version with another verdict, or with none. A pass is never forgotten. */
export function judged(version: Version, verdict?: Verdict, passedElsewhere = false): Version {
  const isForgotten = (passedElsewhere || everPassed(version)) && !verdict?.passed;
  return { ...version, verdict, hasPassed: isForgotten || undefined };
}

/** The editor's code as a version for its history, when other code replaces it. */
export function leaving(editor: CodeRecord & { passedAt?: Time }, keptAt: Time): Version {
  const { code = "", at, passedAt, history = [] } = editor;
  // Format 1 did not say which code passed, and this is the only candidate.
  const hasPassed = (passedAt !== undefined && !history.some(everPassed)) || undefined;
  return { code, at, keptAt, hasPassed };
}

export function versionOf({ history }: CodeRecord, code?: string): Version | undefined {
  return history?.find((version) => version.code === code);
}

/** The editor with more versions in its history, however many that makes. */
export function withVersions<T extends CodeRecord>(editor: T, versions: Version[]): T {
  const byCode = new Map<string, Version>();
  for (const version of [...(editor.history ?? []), ...versions]) {
    const twin = byCode.get(version.code);
    if (version.code.trim()) byCode.set(version.code, twin ? joined(twin, version) : version);
  }
  return { ...editor, history: byCode.size ? [...byCode.values()].sort(newestFirst) : undefined };
}

/** Trim the history. Replaced and recent versions have separate limits, and passes always stay. */
export function bounded<T extends CodeRecord>(editor: T): T {
  const { history = [] } = editor;
  const kept = history.filter(({ keptAt }) => keptAt !== undefined);
  const staying = new Set([
    ...kept.sort((a, b) => Number(b.keptAt) - Number(a.keptAt)).slice(0, MOST_KEPT),
    ...history.filter(({ code }) => code.length <= LONGEST_RECENT).slice(0, MOST_RECENT),
    ...history.filter(everPassed),
    versionOf(editor, editor.code),
  ]);
  return { ...editor, history: editor.history?.filter((version) => staying.has(version)) };
}

/** Later than every version already kept, even one from a device whose clock is ahead. */
export function nextKeptAt({ history = [] }: CodeRecord, now: Time): Time {
  return history.reduce((latest, { keptAt = 0 }) => Math.max(latest, keptAt + 1), now);
}

/** The editor with `code` in place of its own, which is kept. Undefined is the author's code. */
export function replaced<T extends CodeRecord>(editor: T, code: string | undefined, now: Time): T {
  if (code === editor.code) return editor;
  const at = nextKeptAt(editor, now);
  return bounded(withVersions({ ...editor, code, at }, [leaving(editor, at)]));
}

/** The code that a reset has just put out of the editor. */
export function beforeReset({ code, at, history }: CodeRecord): string | undefined {
  return code === undefined ? history?.find(({ keptAt }) => keptAt === at)?.code : undefined;
}

export function edited<T extends CodeRecord>(editor: T, code: string | undefined, now: Time): T {
  const changed = { ...editor, code, at: now };
  if (!editor.code || cutLength(editor.code, code ?? "") < LARGE_CUT) return changed;
  return bounded(withVersions(changed, [{ code: editor.code, at: editor.at }]));
}

export function ran<T extends CodeRecord>(editor: T, code: string, at: Time, verdict?: Verdict): T {
  return bounded(withVersions(editor, [{ code, at, verdict }]));
}

/** How much of `before` lies between the start and the end that it shares with `after`. */
function cutLength(before: string, after: string): number {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-end - 1) === after.at(-end - 1)) end++;
  return before.length - start - end;
}
