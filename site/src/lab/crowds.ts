/**
 * A crowd: one button that stands for thousands of points or cells (core/view/plot/picking.py). The
 * pointer and the keys move its cursor, which is its `data-key`, so a click picks as on any other
 * mark.
 */

import { findAll } from "../pages/page";
import { announce } from "../ui/notices";

interface Spots {
  words: string;
  /** Each is 32-bit floats in base 64, with one for each key. */
  numbers: Record<string, string>;
  names: Record<string, string[]>;
  grid: [rows: number, columns: number] | null;
}

const REACH_PX = 24;
/** With Shift, an arrow goes this share of the plot, and a page key this many keys. */
const LEAP = 0.1;
const STRIDE = 100;
export const WAYS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const PAGES: Record<string, number> = { PageUp: -1, PageDown: 1 };

const crowds = new WeakMap<Element, Crowd>();

class Crowd {
  key = 0;
  /** Whether the pointer was last seen far from every point. */
  isAstray = false;
  #button: HTMLElement;
  #source?: string;
  #spots!: Spots;
  #numbers: Record<string, Float32Array> = {};

  constructor(button: HTMLElement) {
    this.#button = button;
    crowds.set(button, this);
  }

  get count(): number {
    return Number(this.#button.dataset.count);
  }

  /** Take in what was last drawn. Most redraws leave the spots as they were. */
  refreshed(): this {
    const source = this.#button.dataset.spots ?? "";
    if (source !== this.#source) {
      this.#source = source;
      this.#spots = JSON.parse(source);
      this.#numbers = {};
    }
    return this;
  }

  #number(slot: string, key: number): number {
    const { grid, numbers } = this.#spots;
    if (grid && slot !== "value") {
      const [row, column] = [Math.floor(key / grid[1]), key % grid[1]];
      if (slot === "across") return (column + 0.5) / grid[1];
      if (slot === "down") return (row + 0.5) / grid[0];
      return slot === "row" ? row : column;
    }
    this.#numbers[slot] ??= floats(numbers[slot] ?? "");
    return this.#numbers[slot][key] ?? Number.NaN;
  }

  #place(key: number): [number, number] {
    return [this.#number("across", key), this.#number("down", key)];
  }

  /** The key with the lowest `cost`, which is given its offset in pixels from a place. */
  #best([across, down]: [number, number], cost: (right: number, below: number) => number) {
    const { width, height } = this.#button.getBoundingClientRect();
    let best = { key: this.key, cost: Number.POSITIVE_INFINITY };
    for (let key = this.count - 1; key >= 0; key--) {
      const [x, y] = this.#place(key);
      const its = cost((x - across) * width, (y - down) * height);
      if (its < best.cost) best = { key, cost: its };
    }
    return best;
  }

  pointAt({ clientX, clientY }: PointerEvent): void {
    const { left, top, width, height } = this.#button.getBoundingClientRect();
    const nearest = this.#best([(clientX - left) / width, (clientY - top) / height], Math.hypot);
    this.isAstray = !this.#spots.grid && nearest.cost > REACH_PX;
    if (!this.isAstray) this.goTo(nearest.key);
  }

  neighbour([x, y]: [number, number], leaps: boolean): number {
    const { clientWidth, clientHeight } = this.#button;
    const wanted = leaps ? LEAP * (x ? clientWidth : clientHeight) : 0;
    return this.#best(this.#place(this.key), (right, below) => {
      const [along, aside] = [right * x + below * y, Math.abs(right * y + below * x)];
      return along > 0 ? Math.abs(along - wanted) + 2 * aside : Number.POSITIVE_INFINITY;
    }).key;
  }

  /** Move the cursor to a key. Returns a description of that point or cell. */
  goTo(wanted: number): string {
    const key = Math.min(Math.max(wanted, 0), this.count - 1);
    const { dataset, style } = this.#button;
    const { words, names, grid } = this.#spots;
    const said = words.replace(/\{(\w+)\}/g, (_, slot) => {
      const number = this.#number(slot, key);
      return names[slot]?.[number] ?? (Number.isNaN(number) ? "–" : `${+number.toPrecision(5)}`);
    });
    const [across, down] = this.#place(key);
    const size = grid ? `--wide:${100 / grid[1]}%;--high:${100 / grid[0]}%` : "";
    this.key = key;
    dataset.key = String(key);
    style.cssText = `--across:${100 * across}%;--down:${100 * down}%;${size}`;
    this.#button.setAttribute("aria-label", `${said}. ${dataset.help}`);
    this.#button.setAttribute("aria-pressed", JSON.parse(dataset.picked ?? "").includes(key));
    return said;
  }
}

function floats(base64: string): Float32Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

function crowdAt(target: EventTarget | null): Crowd | undefined {
  const button = target as HTMLElement;
  if (!button.matches(".crowd:enabled")) return;
  return (crowds.get(button) ?? new Crowd(button)).refreshed();
}

export function listenToCrowds(view: HTMLElement): void {
  for (const type of ["pointermove", "pointerdown"] as const) {
    view.addEventListener(type, (event) => crowdAt(event.target)?.pointAt(event));
  }
  view.addEventListener("click", (event) => {
    if (event.detail > 0 && crowdAt(event.target)?.isAstray) event.stopPropagation();
  });
  view.addEventListener("focusin", ({ target }) => {
    const crowd = crowdAt(target);
    crowd?.goTo(crowd.key);
  });
  view.addEventListener("keydown", (event) => {
    const [crowd, way, page] = [crowdAt(event.target), WAYS[event.key], PAGES[event.key] ?? 0];
    if (!crowd || !(way || page) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const turned = crowd.key + page * (event.shiftKey ? STRIDE : 1);
    announce(crowd.goTo(way ? crowd.neighbour(way, event.shiftKey) : turned));
  });
}

/** A redraw puts each cursor back at the first key, since Python does not know where it is. */
export function restoreCursors(view: HTMLElement): void {
  for (const button of findAll(view, ".crowd")) {
    const crowd = crowds.get(button)?.refreshed();
    crowd?.goTo(crowd.key);
  }
}
