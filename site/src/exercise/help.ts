/** What an exercise has beyond a snippet: hints, the solution and Skip. */

import { find, findAll, say } from "../pages/page";
import type { SavedCode } from "../progress/store/code";
import type { ExerciseRecord } from "../progress/store/format";
import { saved } from "../progress/store/lesson-work";
import { announce } from "../ui/notices";
import { functionsIn } from "./verdicts";

interface Hint {
  element: HTMLElement;
  /** The function that it helps with. */
  name: string;
  key: string;
}

export class Help {
  #root: HTMLElement;
  #saved: SavedCode;
  #hints: Hint[] = [];
  #functions: string[];
  #drawn?: ExerciseRecord;

  constructor(root: HTMLElement, code: SavedCode) {
    this.#root = root;
    this.#saved = code;
    this.#functions = functionsIn(root);
    for (const element of findAll(root, "[data-hint]")) {
      const name = element.dataset.hint ?? "";
      const number = this.#hints.filter((hint) => hint.name === name).length + 1;
      this.#hints.push({ element, name, key: `${name} ${number}` });
    }
    find(root, '[data-action="hint"]').onclick = () => this.#help();
    find(root, '[data-action="skip"]').onclick = () => this.#skip();
    this.#draw();
    saved.onChange(() => this.#draw());
    // Every move in a lab is an update too, and must not pay for drawing.
    saved.onUpdate(({ exercises }) => exercises[code.id] === this.#drawn || this.#draw());
  }

  /** The hints of the functions that did not pass when the code was last graded. */
  get #needed(): Hint[] {
    const { code, history } = this.#saved.record;
    const latest = code === undefined ? undefined : history?.find(({ verdict }) => verdict);
    const passing = (this.#saved.verdict ?? latest?.verdict)?.functions ?? [];
    return this.#hints.filter(({ name }) => !passing.includes(name));
  }

  #isOpen(hint: Hint): boolean {
    const { hints = {}, untimedHints = 0 } = this.#saved.record;
    return hint.key in hints || this.#hints.indexOf(hint) < untimedHints;
  }

  #help(): void {
    const hint = this.#needed.find((each) => !this.#isOpen(each));
    this.#saved.update((record) =>
      hint
        ? { ...record, hints: { ...record.hints, [hint.key]: Date.now() } }
        : { ...record, solutionSeenAt: record.solutionSeenAt ?? Date.now() },
    );
    if (hint) announce(hint.element.textContent);
    else find(this.#root, ".solution pre").focus();
  }

  #skip(): void {
    const skipped = !this.#saved.record.skipped;
    this.#saved.update((record) => ({ ...record, skipped }));
    const follows = (heading: Node) =>
      this.#root.compareDocumentPosition(heading) === Node.DOCUMENT_POSITION_FOLLOWING;
    const next = findAll(document, "main h2").find(follows);
    if (!skipped || !next) return;
    announce(say("editor.skipped"));
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
    next.scrollIntoView();
  }

  #draw(): void {
    this.#drawn = saved.read().exercises[this.#saved.id];
    const { solutionSeenAt, skipped, passedAt, passed } = this.#saved.record;
    const needed = this.#needed;
    const shown = needed.filter((hint) => this.#isOpen(hint));
    for (const hint of this.#hints) hint.element.hidden = !shown.includes(hint);
    const help = find(this.#root, '[data-action="hint"]');
    help.hidden = solutionSeenAt !== undefined;
    const more = this.#hints.some((hint) => this.#isOpen(hint))
      ? "editor.next_hint"
      : "editor.hint";
    label(help, shown.length < needed.length ? more : "editor.show_solution");
    find(this.#root, ".solution").hidden = solutionSeenAt === undefined;
    const skip = find(this.#root, '[data-action="skip"]');
    skip.hidden = Boolean(passedAt);
    label(skip, skipped ? "editor.come_back" : "editor.skip");
    // A pass restored from an LMS has no list of functions.
    const hasGrown = passed?.length && this.#functions.some((name) => !passed.includes(name));
    const done = hasGrown ? "revised.passed_before" : "editor.done";
    label(find(this.#root, ".standing"), passedAt ? done : skipped ? "editor.skipped" : "");
  }
}

function label(element: HTMLElement, words: string): void {
  element.textContent = words && say(words);
}
