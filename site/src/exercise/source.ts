/** A cell's code: plain editable text at first, then CodeMirror once that has loaded. */

import type { Editor } from "../editor/editor";
import { find } from "../pages/page";
import type { Mark } from "../runtime/messages";

export class Source {
  #host: HTMLElement;
  #plain: HTMLElement;
  #code: string;
  #editor?: Editor;
  #marks: Mark[] = [];
  #onEdit: () => void;

  constructor(host: HTMLElement, code: string, onEdit: () => void) {
    this.#host = host;
    this.#plain = find(host, "pre");
    this.#code = code;
    this.#onEdit = onEdit;
    this.#plain.setAttribute("contenteditable", "plaintext-only");
    // biome-ignore lint/performance/useDomNodeTextContent: a typed line break can be a <br>
    this.#plain.oninput = () => this.#edited(this.#plain.innerText.replace(/\n$/, ""));
    this.#plain.onfocus = () => this.upgrade();
  }

  get code(): string {
    return this.#code;
  }

  /** Replace the code. It is not an edit, but the editor's own undo can take it back. */
  set code(code: string) {
    if (code === this.#code) return;
    this.#code = code;
    this.#marks = [];
    if (this.#editor) this.#editor.replace(code);
    else this.#plain.textContent = `${code}\n`;
  }

  mark(marks: Mark[]): void {
    this.#marks = marks;
    this.#editor?.mark(marks);
  }

  /** Show which line runs next. Line 0 is none. */
  pointAt(line: number): void {
    this.#editor?.pointAt(line);
  }

  /** If the download fails, the plain text stays and still works. */
  async upgrade(): Promise<void> {
    const loaded = await import("../editor/editor").catch(() => undefined);
    if (!loaded || this.#editor) return;
    this.#plain.onfocus = null;
    this.#editor = new loaded.Editor(this.#host, this.#plain, this.#code, (code) => {
      if (code !== this.#code) this.#edited(code);
    });
    this.#editor.mark(this.#marks);
  }

  #edited(code: string): void {
    this.#code = code;
    this.#marks = [];
    this.#onEdit();
  }
}
