/** Run an exercise that builds on earlier lessons, and download it with them as one file. */

import { find, findAll, page } from "../pages/page";
import { onChangeElsewhere, recordsOf } from "../progress/store/records";
import { notify } from "../ui/notices";
import { saveFile } from "../ui/saving";
import type { Report } from "./report";
import { asOneFile, type Job, run } from "./runner";

const earlierItems = (root: HTMLElement) => findAll(root, "[data-builds-on]");
const lessonOf = (item: HTMLElement) => item.dataset.buildsOn ?? "";

/** The code that last passed in each earlier lesson. The page's list is kept in step with it. */
export async function ownCode(root: HTMLElement): Promise<Record<string, string>> {
  const own: Record<string, string> = {};
  const records = await recordsOf(earlierItems(root).map(lessonOf));
  for (const item of earlierItems(root)) {
    const lesson = lessonOf(item);
    const history = records.get(lesson)?.exercises.exercise?.history;
    const passed = history?.find(({ verdict }) => verdict?.passed);
    if (passed) own[lesson] = passed.code;
    find(item, "[data-own]").hidden = !passed;
    find(item, "[data-reference]").hidden = Boolean(passed);
  }
  return own;
}

/**
 * Run on the student's earlier code. If that fails, try again on those lessons' solutions, so that
 * an old fault does not cost a grade here. See core/grading/second_opinion.py.
 */
async function runOnEarlier(job: Job, earlier: Record<string, string>): Promise<Report> {
  const first = await run({ ...job, earlier });
  if (job.step !== undefined || first.question !== undefined) return first;
  if (first.status === "passed" || job.signal.aborted || !Object.keys(earlier).length) return first;
  // A resumed training may be the second try itself, or may have been lost with its worker.
  if (first.overrules || (job.resumes && !first.doubt)) return first;
  const doubt = first.doubt ?? { standing: [0], stuck: null };
  const quietly = { onOutput() {}, onRestart() {} };
  const second = await run({ ...job, ...quietly, earlier, doubt, resumes: false });
  return second.overrules ? second : first;
}

/** The file holds the lesson's data, so it opens with their credits, as comments. */
function dataCredits(): string {
  const comments = findAll(document, "[data-credit]").map((credit) => {
    const addresses = findAll<HTMLAnchorElement>(credit, "a").map(({ href }) => href);
    return `# ${[credit.textContent, ...addresses].join(" ").replace(/\s+/g, " ")}\n`;
  });
  return comments.join("");
}

async function download(root: HTMLElement, code: string): Promise<void> {
  const text = await asOneFile({
    exercise: root.dataset.file ?? null,
    code,
    earlier: await ownCode(root),
  });
  // With the chapter in its name, the file can't hide a module such as `random`.
  const name = `${page.lesson?.replace(/[/-]/g, "_")}.py`;
  saveFile(new Blob([dataCredits(), text], { type: "text/x-python" }), name);
}

/** Returns the way to run this exercise. */
export function mount(root: HTMLElement, source: { code: string }): typeof run {
  const button = find(root, "[data-download]");
  button.onclick = () =>
    download(root, source.code).catch(() => notify(button.dataset.failure ?? ""));
  onChangeElsewhere(earlierItems(root).map(lessonOf), () => ownCode(root));
  void ownCode(root);
  return async (job) => runOnEarlier(job, await ownCode(root));
}
