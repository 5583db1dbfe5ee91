/** Show the student's progress on each link to a lesson, and where to continue. */

import { find, findAll, page, say } from "../../pages/page";
import { progressOf } from "../store/finished";
import { hasWork, type LessonRecord } from "../store/format";
import { saved } from "../store/lesson-work";
import { watchRecords } from "../store/records";
import { offerCopy } from "./safekeeping";

interface Standing {
  link: HTMLAnchorElement;
  /** Zero for a lesson that was at most opened. */
  workedAt: number;
  finished: boolean;
}

function mark(link: HTMLAnchorElement, record?: LessonRecord): Standing {
  const meter = find(link, ".meter");
  const { done, total, finished } = progressOf(JSON.parse(meter.dataset.required ?? ""), record);
  const workedAt = record && hasWork(record) ? (record.visitedAt ?? 0) : 0;
  const words = finished
    ? say("progress.finished")
    : done
      ? say("progress.count", { done, total })
      : "";
  if (meter.textContent !== words) {
    meter.textContent = words;
    meter.style.setProperty("--share", String(finished ? 1 : done / total));
    meter.toggleAttribute("data-finished", finished);
  }
  return { link, workedAt, finished };
}

/** The lesson last worked in or, if that is finished, the next that isn't. */
function pointOnward(onward: HTMLAnchorElement, lessons: Standing[]): void {
  const latest = Math.max(...lessons.map((lesson) => lesson.workedAt));
  const last = lessons.findIndex((lesson) => lesson.workedAt === latest);
  const next = [...lessons.slice(last), ...lessons].find((lesson) => !lesson.finished);
  const { link } = next ?? lessons[0] ?? {};
  if (!link) return;
  const hasBegun = latest || lessons.some((lesson) => lesson.finished);
  const words = !next ? "progress.revisit" : hasBegun ? "progress.continue" : "progress.start";
  onward.href = link.href;
  find(onward, "b").textContent = say(words);
  find(onward, "span").textContent = find(link, "h3").textContent;
}

function markOwn(link: HTMLAnchorElement): void {
  mark(link, saved.read());
  saved.onChange((record) => mark(link, record));
  saved.onUpdate((record) => {
    const wasFinished = find(link, ".meter").hasAttribute("data-finished");
    if (mark(link, record).finished && !wasFinished) void offerCopy();
  });
}

const lessonOf = (link: HTMLElement) => link.dataset.lesson ?? "";

export async function mountLessonTicks(): Promise<void> {
  const links = findAll<HTMLAnchorElement>(document, "a[data-lesson]");
  const onward = document.querySelector<HTMLAnchorElement>("#continue");
  const own = links.find((link) => link.dataset.lesson === page.lesson);
  if (own) markOwn(own);
  const others = links.filter((link) => link !== own);
  await watchRecords(others.map(lessonOf), (records) => {
    const lessons = others.map((link) => mark(link, records.get(lessonOf(link))));
    if (onward) pointOnward(onward, lessons);
  });
}
