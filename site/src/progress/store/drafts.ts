/** Save an answer that is not yet checked, so that it survives a reload. */

import { saved } from "./lesson-work";

export class Draft {
  #key: string;

  constructor(kind: "questions" | "predictions", id: string) {
    this.#key = `${kind} ${id}`;
  }

  get text(): string | undefined {
    return saved.read().drafts?.[this.#key];
  }

  set text(text: string | undefined) {
    if (text === this.text) return;
    saved.update((record) => {
      record.drafts ??= {};
      if (text === undefined) delete record.drafts[this.#key];
      else record.drafts[this.#key] = text;
    });
  }
}
