/** Move a run's figures and tables from its report to their places among what it printed. */

import { findAll } from "../pages/page";

/** The marker that core/runner/output.py prints where a figure or a table belongs. */
const PLACE = "\uFFFC";

const place = () =>
  Object.assign(document.createElement("slot"), { hidden: true, textContent: PLACE });

/** What was printed, as nodes for the output. A place is hidden until the report comes. */
export function withPlaces(text: string): (string | Node)[] {
  return text
    .split(PLACE)
    .flatMap((part, index) => (index ? [place(), part] : [part]))
    .filter(Boolean);
}

export const withoutPlaces = (text: string) => text.replaceAll(PLACE, "");

/** A run that asks for input reports more than once, so a place may hold an earlier figure. */
export function fillPlaces(output: HTMLElement, results: HTMLElement): void {
  const places = findAll(output, ":scope > :is(slot, .shown)");
  for (const shown of findAll(results, ":scope > .shown")) {
    const place = places.shift();
    if (place) place.replaceWith(shown);
    else output.append(shown);
  }
}

/** Once nothing more will be printed. */
export function finishOutput(output: HTMLElement): void {
  for (const unfilled of findAll(output, "slot")) unfilled.remove();
  if (!output.querySelector(".shown")) return;
  // The output now grows to fit its pictures, so each stretch of text scrolls on its own.
  output.normalize();
  for (const text of [...output.childNodes].filter((node) => node instanceof Text)) {
    const stretch = Object.assign(document.createElement("span"), { className: "printed" });
    text.replaceWith(stretch);
    stretch.append(text);
    if (stretch.scrollHeight > stretch.clientHeight) stretch.tabIndex = 0;
  }
}
