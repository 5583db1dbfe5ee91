/** Patch part of the page to match new HTML. It is first needed once Python is ready. */

import { Idiomorph } from "idiomorph";

const MOST_MATCHED = 100;

function needsMorphing(old: Node, fresh: Node): boolean {
  if (old.isEqualNode(fresh)) return false;
  // Matching many children takes quadratic time, so replace them unless one has the focus.
  const isCrowded = old instanceof Element && old.childElementCount > MOST_MATCHED;
  if (isCrowded && !old.contains(document.activeElement)) old.replaceChildren();
  return true;
}

export function morph(element: Element, html: string): void {
  Idiomorph.morph(element, html, {
    morphStyle: "innerHTML",
    callbacks: { beforeNodeMorphed: needsMorphing },
  });
}
