/** The lesson as a Jupyter notebook: the build's (as_notebook.py), with this student's code. */

import { base, find, page } from "../pages/page";
import { SavedCode } from "../progress/store/code";
import { saveFile } from "../ui/saving";
import { ownCode } from "./growing";
import { asOneFile } from "./runner";

interface ToFill {
  snippet?: string;
  exercise?: string;
  /** Addresses, by name. */
  files?: Record<string, string>;
  images?: Record<string, string>;
}

interface NotebookCell {
  source: string;
  metadata: { tinkerbook?: ToFill };
  attachments?: Record<string, Record<string, string>>;
}

const SITE = "https://site.invalid/";

async function fetched(address: string): Promise<Response> {
  const response = await fetch(new URL(address, base));
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}

/** Each file, in base 64, in the form that `shape` gives it. */
async function encoded<T>(files: Record<string, string>, shape: (type: string, text: string) => T) {
  const entries = Object.entries(files).map(async ([name, address]) => {
    const blob = await (await fetched(address)).blob();
    const reader = new FileReader();
    await new Promise((resolve, reject) => {
      Object.assign(reader, { onload: resolve, onerror: reject }).readAsDataURL(blob);
    });
    return [name, shape(blob.type, String(reader.result).split(",")[1] ?? "")] as const;
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** An exercise's code, joined to any earlier lessons' code that it imports, for Jupyter. */
async function exerciseCode(exercise: string, starter: string): Promise<string> {
  const { code } = new SavedCode("exercises", exercise, starter);
  const root = find(document, `[data-exercise="${exercise}"]`);
  if (!root.querySelector("[data-builds-on]")) return code;
  return asOneFile({ exercise, code, earlier: await ownCode(root) });
}

async function fill(cell: NotebookCell): Promise<void> {
  const { snippet, exercise, files, images } = cell.metadata.tinkerbook ?? {};
  delete cell.metadata.tinkerbook;
  cell.source = cell.source.replaceAll(SITE, base.href);
  if (snippet) cell.source = new SavedCode("snippets", snippet, cell.source).code;
  if (exercise) cell.source = await exerciseCode(exercise, cell.source);
  if (images) cell.attachments = await encoded(images, (type, text) => ({ [type]: text }));
  if (files) {
    const contents = JSON.stringify(await encoded(files, (_, text) => text), null, 4);
    cell.source = cell.source.replace("(FILES)", () => `(${contents})`);
  }
}

export async function downloadNotebook(address: string): Promise<void> {
  const notebook: { cells: NotebookCell[] } = await (await fetched(address)).json();
  await Promise.all(notebook.cells.map(fill));
  const type = "application/x-ipynb+json";
  const name = `${page.lesson?.replace("/", "-")}.ipynb`;
  saveFile(new Blob([JSON.stringify(notebook, null, 1)], { type }), name);
}
