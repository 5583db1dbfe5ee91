/** Files from the student's own device, on the scratch page. They are held in memory only. */

import { find, say } from "../pages/page";
import type { Bytes } from "../runtime/worker/pack";
import { ownFiles } from "./runner";

const LONGEST_NAME = 200;
const TEXT = /\.(csv|tsv|txt|json)$/i;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/** The name as a student would type it: composed, with plain spaces and nothing invisible. */
function typeable(name: string): string {
  const plain = name
    .normalize("NFC")
    .replace(/\s/g, " ")
    .replace(/\p{C}/gu, "")
    .replace(/[/\\]/g, "_")
    .trim();
  return /^\.*$/.test(plain) ? "file" : [...plain].slice(-LONGEST_NAME).join("");
}

/** The course's files are read-only, so one of the same name is numbered. */
function unlike(taken: string[], name: string): string {
  let free = name;
  for (let number = 2; taken.includes(free); number++) {
    free = name.replace(/(\.[^.]*)?$/, `-${number}$1`);
  }
  return free;
}

/** The file's bytes, less the byte-order mark with which spreadsheets start a text file. */
async function contentOf(file: File): Promise<Bytes> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isMarked = TEXT.test(file.name) && BYTE_ORDER_MARK.every((byte, i) => bytes[i] === byte);
  return isMarked ? bytes.slice(BYTE_ORDER_MARK.length) : bytes;
}

const opening = (name: string) => `open(${JSON.stringify(name)})`;

export function mountOwnFiles(root: HTMLElement): void {
  const [count, megabytes] = [Number(root.dataset.count), Number(root.dataset.megabytes)];
  const taken: string[] = JSON.parse(root.dataset.taken ?? "");
  const picker = find<HTMLInputElement>(root, "[type=file]");
  const adder = find<HTMLButtonElement>(root, "button");
  const status = find(root, "[role=status]");

  function draw(): void {
    const items = [...ownFiles.keys()].map((name) => {
      const item = find<HTMLTemplateElement>(root, "template").content.cloneNode(true) as Element;
      const remover = find(item, "button");
      find(item, "code").textContent = opening(name);
      remover.setAttribute("aria-label", `${remover.textContent} ${name}`);
      remover.onclick = () => {
        ownFiles.delete(name);
        status.textContent = "";
        adder.focus();
        draw();
      };
      return item;
    });
    find(root, "ul").replaceChildren(...items);
  }

  /** Returns what to tell the student. A file that is added again replaces the earlier one. */
  async function add(file: File): Promise<string> {
    const name = unlike(taken, typeable(file.name));
    const others = [...ownFiles].filter(([other]) => other !== name);
    const bytes = others.reduce((sum, [, content]) => sum + content.length, file.size);
    if (others.length >= count) return say("scratch.too_many", { name, count });
    if (bytes > megabytes * 1e6) return say("scratch.too_big", { name, megabytes });
    const content = await contentOf(file).catch(() => undefined);
    if (!content) return say("scratch.unreadable", { name });
    ownFiles.set(name, content);
    return say("scratch.added", { code: opening(name) });
  }

  async function addAll(files: File[]): Promise<void> {
    const sentences = [];
    for (const file of files.slice(0, count + 1)) sentences.push(await add(file));
    status.textContent = sentences.join("\n");
    draw();
  }

  adder.disabled = false;
  adder.onclick = () => picker.click();
  picker.onchange = () => {
    void addAll([...(picker.files ?? [])]);
    picker.value = ""; // Otherwise choosing the same file again would do nothing.
  };
  // Before the editor, which would paste a dropped file's text into the code.
  const takeDrop = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") void addAll([...event.dataTransfer.files]);
  };
  addEventListener("dragover", takeDrop, { capture: true });
  addEventListener("drop", takeDrop, { capture: true });
}
