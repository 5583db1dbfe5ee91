/** Size a lab's list of controls on a phone, to fit the room that the view leaves. */

import { findAll } from "../pages/page";
import { reveal } from "./revealing";

/** This much of the next control shows, as a sign that the list scrolls. */
const PEEK_PX = 22;

/** The list's height if the view keeps a comfortable size, and if it shrinks to its least. */
export interface Share {
  free: number;
  most: number;
}

export class ControlList {
  readonly element: HTMLElement;

  constructor(element: HTMLElement) {
    this.element = element;
  }

  /** Take as little room as possible, so that the room to be shared can be measured. */
  collapse(): number {
    this.#setHeight(0);
    return this.element.offsetHeight;
  }

  /**
   * Show the needed controls, and as many others as there is room for. The height then stays, so
   * that nothing inside the list can move the dock. `alone` is for a screen cut short by a keyboard.
   */
  fit(needed: HTMLElement[], { free, most }: Share, alone: boolean): void {
    const all = findAll(this.element, ".control").filter((control) => control.offsetHeight);
    const padding = 2 * Number.parseFloat(getComputedStyle(this.element).paddingTop);
    const heightOf = (controls: HTMLElement[]) => span(controls) + padding - this.#messages();
    this.#gather([]);
    const inPlace = heightOf(needed);
    this.#gather(needed);
    const tallest = Math.max(...(alone ? needed : all).map((control) => heightOf([control])));
    const wanted = heightOf(needed) + (alone ? 0 : PEEK_PX);
    const height = Math.min(heightOf(all), Math.max(free, tallest, Math.min(wanted, most)));
    if (inPlace <= height + 1) this.#gather([]);
    this.#setHeight(height);
    this.makeRoomForMessages();
    this.element.scrollTop = 0;
    for (const control of [...needed].reverse()) reveal(control, this.element);
  }

  /** A message stands above its control, and the list grows upwards by as much. */
  makeRoomForMessages(): void {
    this.element.style.setProperty("--messages", `${this.#messages()}px`);
  }

  release(): void {
    this.#gather([]);
    this.element.removeAttribute("style");
  }

  #messages(): number {
    return findAll(this.element, ".problem").reduce((sum, each) => sum + each.offsetHeight, 0);
  }

  #setHeight(height: number): void {
    this.element.style.setProperty("--height", `${height}px`);
  }

  /** Bring these controls to the top of the list. */
  #gather(controls: HTMLElement[]): void {
    for (const control of findAll(this.element, ".control")) {
      control.toggleAttribute("data-gathered", controls.includes(control));
    }
  }
}

function span(parts: Element[]): number {
  if (!parts.length) return 0;
  const boxes = parts.map((part) => part.getBoundingClientRect());
  return Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
}
