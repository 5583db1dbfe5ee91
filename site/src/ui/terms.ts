/** A term's meaning, shown beside the word. Pointing shows it; a click, tap or key keeps it. */

import { findAll } from "../pages/page";

const MARGIN = 8;
/** Time for the pointer to cross from the word to its meaning, or to pass over a word. */
const LINGER_MS = 250;

const bubble = Object.assign(document.createElement("span"), { className: "meaning" });
let shown: HTMLElement | undefined;
let kept = false;
let timer: ReturnType<typeof setTimeout> | undefined;

function place(): void {
  if (!shown) return;
  const word = shown.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  bubble.style.translate = "";
  const own = bubble.getBoundingClientRect();
  const left = Math.max(MARGIN, Math.min(word.left, clientWidth - MARGIN - own.width));
  const [below, above] = [word.bottom + MARGIN / 2, word.top - MARGIN / 2 - own.height];
  const top = below + own.height > clientHeight && above > 0 ? above : below;
  bubble.style.translate = `${left - own.left}px ${top - own.top}px`;
}

function hide(): void {
  clearTimeout(timer);
  if (bubble.contains(document.activeElement)) shown?.focus({ preventScroll: true });
  shown?.setAttribute("aria-expanded", "false");
  bubble.remove();
  [shown, kept] = [undefined, false];
}

function show(term: HTMLElement): void {
  hide();
  const senses = (term.dataset.terms ?? "").split(" ").map((id) => {
    const template = document.getElementById(`about-${id}`) as HTMLTemplateElement;
    return template.content.cloneNode(true);
  });
  bubble.replaceChildren(...senses);
  // Straight after the word, it is next for both the Tab key and a screen reader.
  term.after(bubble);
  term.setAttribute("aria-expanded", "true");
  shown = term;
  place();
}

function toggle(term: HTMLElement, event: Event): void {
  event.preventDefault();
  if (term === shown && kept) hide();
  else {
    show(term);
    kept = true;
  }
}

function onHover(element: HTMLElement, entered: () => void): void {
  const after = (action: () => void) => (event: PointerEvent) => {
    if (event.pointerType === "touch" || kept) return;
    clearTimeout(timer);
    timer = setTimeout(action, LINGER_MS);
  };
  element.onpointerenter = after(entered);
  element.onpointerleave = after(hide);
}

function hideUnlessWithin({ target }: Event): void {
  if (!shown?.contains(target as Node) && !bubble.contains(target as Node)) hide();
}

export function mountTerms(): void {
  for (const term of findAll(document, "[data-terms]")) {
    term.setAttribute("role", "button");
    term.setAttribute("aria-expanded", "false");
    term.onclick = (event) => {
      if (!event.ctrlKey && !event.metaKey) toggle(term, event);
    };
    term.onkeydown = (event) => {
      if (event.key === " ") toggle(term, event);
    };
    onHover(term, () => term === shown || show(term));
  }
  onHover(bubble, () => {});
  bubble.onclick = ({ target }) => {
    if ((target as Element).closest("a")) setTimeout(hide);
  };
  addEventListener("pointerdown", hideUnlessWithin);
  addEventListener("focusin", hideUnlessWithin);
  addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  addEventListener("scroll", place, { capture: true, passive: true });
  addEventListener("resize", place);
}
