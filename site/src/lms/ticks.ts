/** Encode ticks (which steps are done, and with what help) to fit SCORM's suspend_data. */

import type { LessonRecord, Time } from "../progress/store/format";
import type { Step } from "./contract";

/** Unaided; after a hint or a wrong answer; or after seeing the solution. */
export type Help = "u" | "h" | "s";
export type Ticks = Map<string, Help>;

const FORMAT = "1";
/** The characters that SCORM 1.2 keeps. */
export const MOST_DATA = 4096;
const MOST_TICKS = Math.floor((MOST_DATA - FORMAT.length) / 5);
const TICK = /([\w-]{4})([uhs])/g;

export const writeTicks = (ticks: Ticks): string => FORMAT + [...ticks].sort().flat().join("");

function readTicks(text: string): Ticks {
  const found = text.startsWith(FORMAT) ? text.slice(FORMAT.length).matchAll(TICK) : [];
  return new Map([...found].map(([, code = "", help]) => [code, help as Help]));
}

/**
 * The LMS's ticks, under today's codes. Those of steps that the package lacks stay while there is
 * room, since a teacher who has uploaded the wrong package will bring those steps back.
 */
export function ticksFor(steps: Step[], data: string): Ticks {
  const [kept, ticks]: [Ticks, Ticks] = [readTicks(data), new Map()];
  for (const { codes } of steps) {
    const help = codes.map((code) => kept.get(code)).find(Boolean);
    if (help && codes[0]) ticks.set(codes[0], help);
    for (const code of codes) kept.delete(code);
  }
  return new Map([...ticks, ...[...kept].slice(0, MOST_TICKS - steps.length)]);
}

function helpBefore(doneAt: Time, hintedAt: Time[], shownAt?: Time): Help {
  if (shownAt !== undefined && shownAt <= doneAt) return "s";
  return hintedAt.some((time) => time <= doneAt) ? "h" : "u";
}

/** Undefined if the step is not done. */
export function tickIn(record: LessonRecord, { section, id }: Step): Help | undefined {
  if (section === "questions") {
    const answer = record.questions[id];
    return answer?.doneAt ? (answer.firstRight ? "u" : "h") : undefined;
  }
  if (section === "tasks") {
    const { doneAt, hintedAt = Infinity, shownAt } = record.tasks[id] ?? {};
    return doneAt ? helpBefore(doneAt, [hintedAt], shownAt) : undefined;
  }
  const { passedAt, hints = {}, solutionSeenAt } = record.exercises[id] ?? {};
  return passedAt ? helpBefore(passedAt, Object.values(hints), solutionSeenAt) : undefined;
}

/** Mark a step that was done on another device. Its code and answers stayed there. */
export function addTick(record: LessonRecord, { section, id }: Step, help: Help, now: Time): void {
  if (section === "tasks") {
    const taken = { u: {}, h: { hintedAt: now }, s: { shownAt: now } }[help];
    record.tasks[id] = { ...taken, ...record.tasks[id], doneAt: now };
  } else if (section === "exercises") {
    const taken = { u: {}, h: { hints: { elsewhere: now } }, s: { solutionSeenAt: now } }[help];
    record.exercises[id] = { at: 0, ...taken, ...record.exercises[id], passedAt: now };
  } else {
    const first = { first: "", firstRight: help === "u", firstAt: now };
    const unknown = { ...first, last: "", right: true, attempts: 1, at: 0 };
    record.questions[id] = { ...unknown, ...record.questions[id], doneAt: now };
  }
}
