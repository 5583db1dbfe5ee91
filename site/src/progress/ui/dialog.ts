/** The "Your work" dialog: name, export, import and its undoing, and reset. */

import { forgetTrainings } from "../../exercise/kept-training";
import { find, findAll, page, say } from "../../pages/page";
import { withVersions } from "../store/code-history";
import { CODE_SECTIONS, hasWork } from "../store/format";
import { saved } from "../store/lesson-work";
import { identify, student } from "../store/student";
import * as work from "../transfer/course-work";
import { download, fetchOutline } from "../transfer/export";
import {
  isProgressText,
  type ProgressFile,
  Refusal,
  readFile,
  type Student,
} from "../transfer/file";
import { dateOf, versionItem } from "./code-list";
import { reloadAndSay } from "./reload";

const dialog = find<HTMLDialogElement>(document, "#work-dialog");
const name = find<HTMLInputElement>(dialog, "[name=student]");
const login = find<HTMLInputElement>(dialog, "[name=login]");
const picker = find<HTMLInputElement>(dialog, "[type=file]");
const status = find(dialog, "[role=status]");
const asText = find(dialog, ".as-text");
const button = (action: string) => find(dialog, `[data-action=${action}]`);

let outline: Promise<unknown>;

function tell(text: string, refused = false): void {
  status.textContent = text;
  status.toggleAttribute("data-refused", refused);
  status.scrollIntoView({ block: "nearest" });
}

async function attempt(action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(say(error.words, error.slots), true);
  }
}

/** Put one of the dialog's questions. `act` is told whether the question's box was ticked. */
function ask(question: string, ticked: boolean, act: (ticked: boolean) => Promise<void>): void {
  const sheet = find<HTMLDialogElement>(document, `#${question}-dialog`);
  const box = find<HTMLInputElement>(sheet, "[type=checkbox]");
  box.checked = ticked;
  find(sheet, "[data-confirm]").onclick = () => {
    sheet.close();
    void attempt(() => act(box.checked));
  };
  sheet.showModal();
  // The harmless answer has the focus.
  find(sheet, "[data-closes]").focus();
}

async function exportFile(): Promise<void> {
  const { text, message } = await download(await outline);
  asText.hidden = top === self;
  if (!asText.hidden) find<HTMLTextAreaElement>(asText, "textarea").value = text;
  tell(message);
}

function describe({ student: theirs, lessons, exportedAt }: ProgressFile, ours: Student): string[] {
  const count = [...lessons.values()].filter(hasWork).length;
  const isOther = ours.name && theirs.name && ours.name !== theirs.name;
  return [
    say(theirs.name ? "progress.file_of" : "progress.file_of_nobody", { name: theirs.name }),
    say("progress.file_holds", { date: dateOf(exportedAt), count }),
    isOther ? say("progress.browser_of", { name: ours.name }) : "",
  ];
}

async function importFile(blob: Blob): Promise<void> {
  const file = await readFile(blob, page.course);
  tell("");
  const here = await work.allWork();
  const lines = describe(file, here.student);
  findAll(document, "#import-dialog [data-about]").forEach((line, index) => {
    line.textContent = lines[index] ?? "";
  });
  const { id, name: ours } = here.student;
  const isBlank = !ours && ![...here.lessons.values()].some(hasWork);
  const isKnown = id === file.student.id || (ours !== "" && ours === file.student.name);
  ask("import", isBlank || isKnown, async (isOwn) => {
    if (await work.importWork(file, isOwn)) reloadAndSay(say("progress.imported"));
    else tell(say("progress.nothing_new"));
  });
}

async function showLastImport(): Promise<void> {
  const last = await work.lastImport();
  find(dialog, ".last-import").hidden = !last;
  if (!last) return;
  const words = last.name ? "progress.last_import_of" : "progress.last_import";
  find(dialog, ".last-import p").textContent = say(words, {
    name: last.name,
    date: dateOf(last.at),
  });
}

/** Code whose exercise or snippet the author has taken out of this lesson. */
function showStrayCode(): void {
  const cells = findAll(document, "[data-exercise], [data-snippet]").map(({ dataset }) => dataset);
  const items = CODE_SECTIONS.flatMap((section) =>
    Object.entries(saved.read()[section])
      .filter(([id]) => !cells.some((cell) => cell[section.slice(0, -1)] === id))
      .flatMap(
        ([, { code = "", ...editor }]) =>
          withVersions(editor, [{ code, at: editor.at }]).history ?? [],
      )
      .map((version) => versionItem(version)),
  );
  find(dialog, ".stray-code > div").replaceChildren(...items);
  find(dialog, ".stray-code").hidden = !items.length;
}

/** Of one lesson or, if none is named, of the course. */
function offerReset(question: string, words: string, lesson?: string): void {
  button(question).onclick = () =>
    ask(question, false, async (erasesCode) => {
      await work.reset(erasesCode, lesson);
      await forgetTrainings(lesson);
      reloadAndSay(say(words));
    });
}

name.oninput = () => identify({ name: name.value });
login.oninput = () => identify({ login: login.value });
picker.onchange = () => {
  const [file] = picker.files ?? [];
  // Otherwise choosing the same file again would do nothing.
  picker.value = "";
  if (file) void attempt(() => importFile(file));
};
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!dialog.open || !isProgressText(text)) return;
  event.preventDefault();
  void attempt(() => importFile(new Blob([text])));
});
button("export").onclick = exportFile;
button("import").onclick = () => picker.click();
button("copy-text").onclick = () => {
  find<HTMLTextAreaElement>(asText, "textarea").select();
  // Unlike the Clipboard API, this needs no permission from the frame's host.
  if (document.execCommand("copy")) tell(say("progress.text_copied"));
};
button("undo-import").onclick = () =>
  attempt(async () => {
    if (await work.undoImport()) reloadAndSay(say("progress.import_undone"));
    else await showLastImport();
  });
if (page.lesson) offerReset("reset-lesson", "progress.lesson_was_reset", page.lesson);
offerReset("reset-course", "progress.course_was_reset");

export async function opened(): Promise<void> {
  outline = fetchOutline();
  status.textContent = "";
  asText.hidden = true;
  showStrayCode();
  const [known] = await Promise.all([student(), showLastImport()]);
  name.value = known.name;
  login.value = known.login ?? "";
}
