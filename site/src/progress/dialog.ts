/** The "Your work" dialog: name, export, import, code that was set aside, and reset. */

import { base, find, page, say } from "../page";
import { Refusal, readFile, writeFile } from "./file";
import { reloadAndSay } from "./reload";
import * as work from "./work";

interface Outline {
  lessons: { id: string; number: string; title: string }[];
}

const dialog = find<HTMLDialogElement>(document, "#work-dialog");
const name = find<HTMLInputElement>(dialog, "[name=student]");
const picker = find<HTMLInputElement>(dialog, "[type=file]");
const status = find(dialog, "[role=status]");
const button = (action: string) => find(dialog, `[data-action=${action}]`);

/** Work can be exported without it. */
async function fetchOutline(): Promise<Outline | undefined> {
  try {
    const signal = AbortSignal.timeout(5000);
    return await (await fetch(new URL(page.assets.outline ?? "", base), { signal })).json();
  } catch {
    return undefined;
  }
}

let outline: Promise<Outline | undefined>;

function tell(text: string, refused = false): void {
  status.textContent = text;
  status.toggleAttribute("data-refused", refused);
  status.scrollIntoView({ block: "nearest" });
}

async function attempt(action: () => void | Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(say(error.words, error.slots), true);
  }
}

function fileName(): string {
  const today = new Date().toLocaleDateString("sv"); // Swedish dates are ISO dates.
  const words = `${page.course} ${name.value}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${[...words, today].join("-")}.json`;
}

async function exportFile(): Promise<void> {
  const everything = { student: work.identify(name.value), lessons: work.allRecords() };
  const text = writeFile(everything, page.course, await outline, Date.now());
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = fileName();
  link.click();
  const lessons = work.unreadableLessons().join(", ");
  const leftOut = lessons && ` ${say("progress.left_out", { lessons })}`;
  tell(say("progress.exported", { file: link.download }) + leftOut);
}

function versionsSetAside() {
  return [...work.allRecords()].flatMap(([lesson, record]) =>
    (record.setAside ?? []).map((version) => ({ lesson, version })),
  );
}

async function importFile(): Promise<void> {
  const [file] = picker.files ?? [];
  // Otherwise choosing the same file again would do nothing.
  picker.value = "";
  if (!file) return;
  const { changed, setAside } = work.importWork(await readFile(file, page.course));
  name.value = work.student().name;
  if (changed) reloadAndSay(say(setAside ? "progress.imported_with_code" : "progress.imported"));
  else tell(say("progress.nothing_new"));
}

async function showSetAside(): Promise<void> {
  const section = find(dialog, ".set-aside");
  const { content } = find<HTMLTemplateElement>(section, "template");
  const lessons = (await outline)?.lessons;
  const items = versionsSetAside().map(({ lesson, version }) => {
    const item = content.cloneNode(true) as DocumentFragment;
    const title = lessons?.find(({ id }) => id === lesson)?.title ?? lesson;
    const when = new Date(version.at).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    find(item, "summary").textContent = `${title} · ${when}`;
    find(item, "pre").textContent = version.code;
    find(item, "button").onclick = () =>
      attempt(() => {
        work.putBack(lesson, version);
        reloadAndSay(say("progress.put_back_done"));
      });
    return item;
  });
  find(section, "div").replaceChildren(...items);
  section.hidden = !items.length;
}

function confirmed(action: string, reset: () => void, words: string): void {
  const question = document.querySelector<HTMLDialogElement>(`#${action}-dialog`);
  if (!question) return;
  button(action).onclick = () => question.showModal();
  find(question, "[data-confirm]").onclick = () => {
    reset();
    reloadAndSay(say(words));
  };
}

name.oninput = () => work.identify(name.value);
picker.onchange = () => attempt(importFile);
button("export").onclick = exportFile;
button("import").onclick = () => picker.click();
confirmed("reset-lesson", () => work.resetLesson(page.lesson ?? ""), "progress.lesson_was_reset");
confirmed("reset-course", work.resetCourse, "progress.course_was_reset");

export function opened(): void {
  outline = fetchOutline();
  name.value = work.student().name;
  status.textContent = "";
  void showSetAside();
}
