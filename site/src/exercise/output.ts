/** What a run has printed, under its editor. */

import { withoutPlaces, withPlaces } from "./in-order";
import type { Report } from "./report";

export class Output {
  #unprinted = "";

  constructor(readonly element: HTMLElement) {}

  /** With the markers of its figures and tables. */
  get text(): string {
    return this.element.textContent + this.#unprinted;
  }

  /** Output can arrive a character at a time; the page takes it once a frame. */
  print(text: string): void {
    if (!this.#unprinted) requestAnimationFrame(() => this.flush());
    this.#unprinted += text;
  }

  flush(): void {
    if (this.#unprinted) this.element.append(...withPlaces(this.#unprinted));
    this.#unprinted = "";
  }

  replace(...nodes: (Node | string)[]): void {
    this.#unprinted = "";
    this.element.replaceChildren(...nodes);
  }

  /** Add the traceback, if there is one, and scroll to it. Returns what the run itself printed. */
  end({ traceback, status }: Report): string {
    this.flush();
    const printed = withoutPlaces(this.text);
    if (traceback) {
      const span = document.createElement("span");
      span.className = "traceback";
      span.textContent = traceback;
      this.element.append(/[^\n]$/.test(printed) ? "\n" : "", span);
    }
    this.element.scrollTop = status === "passed" ? 0 : this.element.scrollHeight;
    return printed;
  }
}
