/** The script of a SCORM package's launch page, which talks to the LMS for the course's pages. */

import type { LessonRecord } from "../progress/store/format";
import { Attempts } from "./attempts";
import type { Packed } from "./contract";
import { Reporter } from "./reporter";
import { Session, type Standing } from "./session";
import { keepStatusInSight, tell } from "./status";
import { addTick, tickIn, ticksFor, writeTicks } from "./ticks";

const packed: Packed = JSON.parse(document.querySelector("#packed")?.textContent ?? "");

/** The attempt's id, or undefined if the LMS holds nothing of it. */
const attemptIn = ({ attempt, data, score }: Standing) =>
  attempt || data || score ? attempt : undefined;

async function play(session: Session): Promise<void> {
  const inLms = session.given;
  const ticks = ticksFor(packed.steps, inLms.data);
  const required = packed.steps.filter((step) => step.required);
  // SCORM gives a name as "Last, First".
  const name = session.get("cmi.core.student_name").split(",").reverse().join(" ").trim();
  const student = { id: session.get("cmi.core.student_id"), name };
  const attempts = new Attempts(packed.course, student.id);
  const attempt = await attempts.open(
    attemptIn(inLms),
    packed.steps.flatMap((step) => step.codes),
    { hasReachedLms: attemptIn(session.confirmed) !== undefined },
  );

  function standing(): Standing {
    const done = required.filter(({ codes: [code = ""] }) => ticks.has(code)).length;
    const score = required.length ? Math.floor((100 * done) / required.length) : 100;
    return {
      score: Math.max(score, inLms.score),
      isComplete: done === required.length || inLms.isComplete,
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
