/** The fold beneath an editor that lists its earlier code. */

import { find, say } from "../pages/page";
import type { SavedCode } from "../progress/store/code";
import { versionItem } from "../progress/ui/code-list";

export class EarlierCode {
  #fold: HTMLDetailsElement;
  #saved: SavedCode;
  #use: (code: string) => void;
  #listed = "";

  constructor(cell: HTMLElement, saved: SavedCode, use: (code: string) => void) {
    const { content } = find<HTMLTemplateElement>(document, "#earlier-code");
    this.#fold = find(content.cloneNode(true) as DocumentFragment, "details");
    this.#saved = saved;
    this.#use = use;
    this.#fold.ontoggle = () => this.draw();
    cell.append(this.#fold);
  }

  draw(): void {
    const versions = this.#saved.earlier;
    this.#fold.hidden = !versions.length;
    find(this.#fold, "summary").textContent = say("progress.earlier", { count: versions.length });
    // A version that is being read stays open while the student types.
    const listed = this.#fold.open ? JSON.stringify(versions) : this.#listed;
    if (listed === this.#listed) return;
    this.#listed = listed;
    const items = versions.map((version) =>
      versionItem(version, () => {
        this.#fold.open = false;
        this.#use(version.code);
      }),
    );
    find(this.#fold, "div").replaceChildren(...items);
  }
}
