/** An element's words, for a live region. KaTeX writes each formula three times; this keeps one. */

import { findAll } from "../pages/page";

export function spoken(element: Element): string {
  const copy = element.cloneNode(true) as HTMLElement;
  for (const formula of findAll(copy, ".katex")) {
    // As plain text ½ would read "12", so a formula with fractions or powers is given as its TeX.
    const laidOut = formula.querySelector("mfrac, msup, msubsup, msqrt, mroot, mtable");
    const words = formula.querySelector(laidOut ? "annotation" : "semantics > :first-child");
    formula.replaceWith(words?.textContent ?? "");
  }
  return copy.textContent ?? "";
}
