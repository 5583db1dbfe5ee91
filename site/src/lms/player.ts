/** The entry of a SCORM package's launch page. */

import type { LessonRecord } from "../progress/format";
import { Attempts } from "./attempts";
import type { Packed } from "./contract";
import { Reporter } from "./reporter";
import { Session, type Standing } from "./session";
import { keepStatusInSight, tell } from "./status";
import { addTick, readTicks, type Ticks, tickIn, writeTicks } from "./ticks";

const packed: Packed = JSON.parse(document.querySelector("#packed")?.textContent ?? "");

/** Steps that the package no longer has are dropped, so the ticks always fit. */
function ticksOfToday(data: string): Ticks {
  const [kept, ticks]: [Ticks, Ticks] = [readTicks(data), new Map()];
  for (const { codes } of packed.steps) {
    const help = codes.map((code) => kept.get(code)).find(Boolean);
    if (help && codes[0]) ticks.set(codes[0], help);
  }
  return ticks;
}

async function play(session: Session): Promise<void> {
  const held = session.confirmed;
  const ticks = ticksOfToday(held.data);
  const required = packed.steps.filter((step) => step.required);
  // SCORM gives a name as "Last, First".
  const name = session.get("cmi.core.student_name").split(",").reverse().join(" ").trim();
  const student = { id: session.get("cmi.core.student_id"), name };
  const attempts = new Attempts(packed.course, student.id);
  const attempt = await attempts.open(
    held.attempt || held.data || held.score ? held.attempt : undefined,
    packed.steps.flatMap((step) => step.codes),
  );

  function standing(): Standing {
    const done = required.filter(({ codes: [code = ""] }) => ticks.has(code)).length;
    const score = required.length ? Math.floor((100 * done) / required.length) : 100;
    return {
      score: Math.max(score, held.score),
      isComplete: done === required.length || held.isComplete,
      data: writeTicks(ticks),
      attempt: attempt.id,
    };
  }

  const onReached = () => void attempts.noteReached(attempt);
  const reporter = new Reporter(session, { words: packed.words, standing, onReached });

  function exchange(lesson: string, record: LessonRecord): void {
    const before = ticks.size;
    for (const step of packed.steps.filter((each) => each.lesson === lesson)) {
      const [code = ""] = step.codes;
      const [ours, theirs] = [tickIn(record, step), ticks.get(code)];
      if (ours && !theirs) ticks.set(code, ours);
      if (theirs && !ours) addTick(record, step, theirs, Date.now());
    }
    if (ticks.size > before) reporter.reportSoon();
  }

  window.tinkerbookPlayer = { student, attempt, exchange };
  reporter.reportSoon();
  (document.querySelector("iframe") as HTMLIFrameElement).src = packed.start;
}

keepStatusInSight();
const session = Session.open();
if (session) void play(session);
else tell(packed.words.no_lms, { isTrouble: true });
