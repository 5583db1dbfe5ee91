/** When each question comes back. Only answers are saved, and the schedule follows from them. */

import { progressOf, type Required } from "../progress/store/finished";
import type { AnswerRecord, Reviews, Time } from "../progress/store/format";
import { changeRecords, recordsOf } from "../progress/store/records";

/** Days until a question comes back, by how often in a row it was answered rightly when due. */
const INTERVALS = [1, 3, 7, 16, 35, 80, 180];
const DAY_MS = 86_400_000;

export interface Source {
  lesson: string;
  required: Required;
}

export interface Card<S extends Source = Source> {
  source: S;
  question: string;
  /** Days from today until it is due. Zero or less means that it is. */
  wait: number;
  missed: boolean;
  /** How often the Review page has had an answer to it. */
  asked: number;
}

/** Days by the student's calendar, so that an evening's work is due the next morning. */
function dayOf(time: Time): number {
  return Math.floor((time - new Date(time).getTimezoneOffset() * 60_000) / DAY_MS);
}

function standing({ doneAt = 0, firstRight }: AnswerRecord, reviews: Reviews, now: Time) {
  // A time from a clock that ran far ahead must not put a question off until then.
  const isPast = (time: Time) => time < now + DAY_MS;
  const times = Object.keys(reviews).map(Number).filter(isPast);
  let [streak, missed, due] = [0, !firstRight, dayOf(isPast(doneAt) ? doneAt : 0) + 1];
  for (const time of times.sort((a, b) => a - b)) {
    // A right answer that comes early does not show that it would have lasted.
    if (reviews[time] && dayOf(time) < due) continue;
    missed = !reviews[time];
    streak = missed ? 0 : Math.min(streak + 1, INTERVALS.length - 1);
    due = dayOf(time) + (INTERVALS[streak] ?? 0);
  }
  return { wait: due - dayOf(now), missed, asked: times.length };
}

/** The questions of finished lessons: missed ones first, then those that are due soonest. */
export async function cardsOf<S extends Source>(sources: S[], now: Time): Promise<Card<S>[]> {
  const records = await recordsOf(sources.map(({ lesson }) => lesson));
  const cards = sources.flatMap((source) => {
    const record = records.get(source.lesson);
    // A lesson that has gained a step since it was first reviewed stays in.
    if (!record || !(record.reviews || progressOf(source.required, record).finished)) return [];
    return source.required.questions.flatMap((question, place) => {
      const answer = record.questions[question];
      if (answer?.doneAt === undefined) return [];
      const reviews = record.reviews?.[question] ?? {};
      return { source, question, place, ...standing(answer, reviews, now) };
    });
  });
  // Breaking ties by a question's place in its lesson interleaves the lessons.
  return cards.sort(
    (a, b) => Number(b.missed) - Number(a.missed) || a.wait - b.wait || a.place - b.place,
  );
}

export const isDue = (card: Card) => card.wait <= 0;

/** False if storage refused it. */
export function noteAnswer(lesson: string, question: string, right: boolean): Promise<boolean> {
  const now = Date.now();
  return changeRecords([lesson], (record) => {
    // Another tab may have reset the lesson since the question was put.
    if (!record.questions[question]) return;
    const { reviews } = record;
    record.reviews = { ...reviews, [question]: { ...reviews?.[question], [now]: right } };
  }).then(
    () => true,
    () => false,
  );
}
