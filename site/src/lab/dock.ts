/**
 * Lay out a lab on a phone, where its controls form a dock at the edge of the screen. What the task
 * needs stays in sight, and what is under the finger stays still.
 */

import { find, findAll } from "../pages/page";
import { ControlList } from "./control-list";
import { fitPlots, keepReadouts, roomWanted } from "./fitting";
import { currentTask, FIGURES, type Needs, needsOf } from "./needs";
import { hiddenPixels, revealFigure } from "./revealing";

const ANY_CHANGE = { subtree: true, childList: true, characterData: true, attributes: true };
/** What the student has just used stays still for this long, in case they use it again. */
const PAUSE_MS = 800;
/** A screen that shrinks below this share of its height during typing has a keyboard on it. */
const KEYBOARD_LEAVES = 0.8;

const hasFocus = (element: Element) => element === document.activeElement;

class Dock {
  #form: HTMLElement;
  #stage: HTMLElement;
  #view: HTMLElement;
  #list?: ControlList;
  /** Where styles/dock.css puts the controls, if it applies: "below" or "beside" the view. */
  #side = "";
  #screen = "";
  #tallest = { width: 0, height: 0 };
  /** What the controls and the plots were last fitted to. */
  #fitted = { mode: "", task: "", view: "", overflow: 0 };
  /** What the student used last. A figure is kept as far down the view as it was. */
  #held?: { part: HTMLElement; top: number };
  /** The figure that the view last scrolled to, because a control changed it. */
  #watched?: HTMLElement;
  #isPressed = false;
  #pause?: ReturnType<typeof setTimeout>;
  #changes = new MutationObserver((records) => this.#redrawn(records));

  constructor(form: HTMLElement) {
    this.#form = form;
    this.#stage = find(form, ".stage");
    this.#view = find(form, ".view");
    const list = form.querySelector<HTMLElement>(".controls");
    if (list) this.#list = new ControlList(list);
    new ResizeObserver(() => requestAnimationFrame(() => this.#resized())).observe(this.#view);
    visualViewport?.addEventListener("resize", () => this.#resized());
    form.addEventListener("pointerdown", ({ target }) => {
      this.#hold(target as Element);
      this.#isPressed = true;
      clearTimeout(this.#pause);
    });
    form.addEventListener("focusin", ({ target }) => {
      if (target === this.#stage || target === this.#view) return;
      this.#hold(target as Element);
      if (this.#field) this.#resized();
    });
    for (const type of ["keydown", "input"]) {
      form.addEventListener(type, ({ target }) => this.#hold(target as Element), { capture: true });
    }
    for (const lifted of ["pointerup", "pointercancel"]) {
      addEventListener(lifted, () => {
        if (this.#isPressed) this.#fitAfterPause();
        this.#isPressed = false;
      });
    }
    find(form, ".panel").addEventListener("change", () => this.#bringBack());
    find(form, ".panel").addEventListener("click", () => this.#bringBack());
  }

  /** The box in which the student is typing. */
  get #field(): HTMLElement | null {
    return this.#stage.querySelector("[type=text]:focus");
  }

  /** The height that a keyboard leaves. Most browsers shorten only the visual viewport for one. */
  #aboveKeyboard(): number | undefined {
    const visible = Math.round((visualViewport?.height ?? 0) * (visualViewport?.scale ?? 1));
    const { clientWidth: width } = document.documentElement;
    const height =
      width === this.#tallest.width ? Math.max(visible, this.#tallest.height) : visible;
    this.#tallest = { width, height };
    const isTyping = this.#field || this.#stage.hasAttribute("data-keyboard");
    return isTyping && visible < KEYBOARD_LEAVES * height ? visible : undefined;
  }

  #resized(): void {
    const above = this.#aboveKeyboard();
    const field = above && findAll(this.#stage, "input").findIndex(hasFocus);
    // A browser's own bars come and go as the page scrolls, and change none of these.
    const { clientHeight } = document.documentElement;
    const screen = [this.#form.clientWidth, clientHeight, above, field].join();
    if (screen === this.#screen) {
      if (this.#side) this.#fit();
      return;
    }
    this.#screen = screen;
    this.#side = getComputedStyle(this.#stage).getPropertyValue("--docked").trim();
    this.#changes.disconnect();
    this.#list?.release();
    for (const part of [this.#stage, this.#view]) part.removeAttribute("style");
    this.#stage.toggleAttribute("data-keyboard", Boolean(above && this.#side));
    this.#view.removeAttribute("tabindex");
    if (!this.#side) return;
    // A view that scrolls must be focusable, so that a keyboard can scroll it.
    this.#view.tabIndex = 0;
    if (above) this.#stage.style.setProperty("--screen", `${above}px`);
    this.#held = undefined;
    this.#fitted = { mode: "", task: "", view: "", overflow: 0 };
    this.#fit();
    if (above) this.#stage.scrollIntoView({ block: "start", behavior: "instant" });
    this.#changes.observe(this.#form, ANY_CHANGE);
  }

  /** Refit if the task or the kinds of part on show changed, or if the view now overflows. */
  #fit(): void {
    const [view, fitted, needs] = [this.#view, this.#fitted, needsOf(this.#form, this.#watched)];
    const mode = String(this.#form.hasAttribute("data-in-challenge"));
    if (mode !== fitted.mode) this.#held = undefined;
    const isHeld = (part?: Element) => Boolean(part?.contains(this.#held?.part ?? null));

    const current = currentTask(this.#form);
    const task = [mode, current?.dataset.task, current?.querySelector("details")?.open].join();
    const isNewTask = task !== fitted.task && !isHeld(this.#list?.element);
    this.#list?.makeRoomForMessages();
    if (isNewTask) {
      this.#fitControls(needs);
      Object.assign(fitted, { mode, task, view: "" });
    }

    const kinds = [task, ...findAll(view, FIGURES).map((figure) => figure.className)].join();
    const overflow = () => view.scrollHeight - view.clientHeight;
    const isStale = kinds !== fitted.view || overflow() > fitted.overflow;
    const refits = isStale && !isHeld(view);
    if (refits) {
      fitPlots(view, needs, this.#form.matches(".with-tasks"));
      Object.assign(fitted, { view: kinds, overflow: overflow() });
    }
    keepReadouts(view, needs);
    if (refits && isNewTask) view.scrollTop = 0;
    if (refits && needs.figure && !this.#held) revealFigure(needs.figure, view);
    this.#changes.takeRecords();
  }

  #fitControls(needs: Needs): void {
    const [list, stage, view] = [this.#list, this.#stage, this.#view];
    if (!list) return;
    const typedIn = stage.hasAttribute("data-keyboard") && this.#field;
    const controls = typedIn
      ? findAll(list.element, ".control").filter((control) => control.contains(typedIn))
      : needs.controls;
    if (this.#side === "beside") {
      list.fit(controls, { free: Infinity, most: Infinity }, false);
      return;
    }
    stage.toggleAttribute("data-measuring", true);
    const room = list.collapse() + view.clientHeight;
    const { atEase, least } = roomWanted(view, needs);
    stage.toggleAttribute("data-measuring", false);
    list.fit(controls, { free: room - atEase, most: room - least }, Boolean(typedIn));
  }

  #fitAfterPause(): void {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      if (this.#isPressed || !this.#side || this.#form.ariaBusy === "true") return;
      this.#held = undefined;
      this.#fit();
    }, PAUSE_MS);
  }

  #hold(target: Element): void {
    const part = target.closest<HTMLElement>(".frame, .table, .controls");
    this.#held = part ? { part, top: this.#depth(part) } : undefined;
    // A lab without tasks is only as tall as it needs, so its height is fixed at the first touch.
    if (this.#side && !this.#form.matches(".with-tasks")) {
      this.#stage.style.height ||= `${this.#stage.getBoundingClientRect().height}px`;
    }
  }

  #depth(part: Element): number {
    const top = part.getBoundingClientRect().top - this.#view.getBoundingClientRect().top;
    return top + this.#view.scrollTop;
  }

  #redrawn(records: MutationRecord[]): void {
    const touched = records.map((record) => record.target).filter((node) => node !== this.#view);
    if (this.#held && !this.#held.part.isConnected) this.#held = undefined;
    this.#fit();
    if (this.#held) this.#fitAfterPause();
    if (this.#held && this.#view.contains(this.#held.part)) {
      const top = this.#depth(this.#held.part);
      this.#view.scrollTop += top - this.#held.top;
      this.#held.top = top;
    } else if (!this.#view.contains(document.activeElement)) {
      const hasChanged = (figure: Element) => touched.some((node) => figure.contains(node));
      this.#follow(findAll(this.#view, ".frame, .table").filter(hasChanged));
    }
  }

  /** If no changed figure is in sight, scroll the view to one, preferring a plot. */
  #follow(changed: HTMLElement[]): void {
    const figure = changed.find((each) => each.matches(".frame")) ?? changed[0];
    if (!figure || changed.some((each) => hiddenPixels(each, this.#view) <= 0)) return;
    this.#watched = figure.closest<HTMLElement>(".plot") ?? figure;
    this.#fitted.view = "";
    this.#fit();
    revealFigure(this.#watched, this.#view);
  }

  /** Scroll the lab back into sight if a control is used while its view is mostly off screen. */
  #bringBack(): void {
    const { top, height } = this.#view.getBoundingClientRect();
    if (this.#side && -top > height / 2) this.#stage.scrollIntoView({ block: "start" });
  }
}

export function mountDocks(): void {
  for (const form of findAll(document, ".lab.with-controls")) new Dock(form);
}
