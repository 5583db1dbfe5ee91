/** Export the student's work as a progress file. */

import { base, page, say } from "../../pages/page";
import { saveFile } from "../../ui/saving";
import { identify } from "../store/student";
import { allWork } from "./course-work";
import { isTooBig, MAX_MEGABYTES, writeFile } from "./file";

/** The course's outline, for the class report. If it can't be fetched, the export goes without. */
export async function fetchOutline(): Promise<unknown> {
  try {
    const signal = AbortSignal.timeout(5000);
    const answer = await fetch(new URL(page.assets.outline ?? "", base), { signal });
    // A build has no date, but the server gives one, and a copy that is kept offline keeps it.
    const date = answer.headers.get("Last-Modified") ?? answer.headers.get("Date");
    return { ...(await answer.json()), published_at: Math.max(Date.parse(date ?? "") || 0, 0) };
  } catch {
    return undefined;
  }
}

function fileName(student: string): string {
  const today = new Date().toLocaleDateString("sv"); // Swedish dates are ISO dates.
  const words = `${page.course} ${student}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${[...words, today].join("-")}.json`;
}

/** Download all the work. Returns the file's text, and what to tell the student. */
export async function download(outline: unknown): Promise<{ text: string; message: string }> {
  await identify();
  const work = await allWork();
  const text = writeFile(work, page.course, outline, Date.now());
  const name = fileName(work.student.name);
  const file = new Blob([text], { type: "application/json" });
  saveFile(file, name);
  const lessons = work.unreadable.join(", ");
  // A frame may forbid downloads, and a page has no way to find out.
  const words = top === self ? "progress.exported" : "progress.exported_in_frame";
  const sentences = [
    say(words, { file: name }),
    lessons && say("progress.left_out", { lessons }),
    !work.isWhole && say("progress.only_this_page"),
    isTooBig(file) && say("progress.exported_too_big", { limit: MAX_MEGABYTES }),
  ];
  return { text, message: sentences.filter(Boolean).join(" ") };
}
