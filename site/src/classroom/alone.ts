/** Show one lab or editor alone in the window, for an embedded frame or a projector. */

import { findAll } from "../pages/page";

const STEP_PX = 12;
const SHORTEST_PX = 120;
const AT_EASE_PX = 140;

/** Give the plots the greatest height that shows the whole view, or else its readouts, or a figure. */
function fit(view: HTMLElement): void {
  const room = view.clientHeight;
  const endsInSight = (selector: string) => () => {
    const [outer, part] = [view.getBoundingClientRect(), view.querySelector(selector)];
    // A presented lab is magnified, so its pixels are not the screen's.
    const zoom = outer.height / view.offsetHeight;
    const end = ((part?.getBoundingClientRect().bottom ?? Infinity) - outer.top) / zoom;
    return end + view.scrollTop <= room - STEP_PX;
  };
  const goals = [() => overflow(view) <= 0, endsInSight(".readouts"), endsInSight(".row, .plot")];
  for (const isMet of goals) {
    for (let height = room; height >= SHORTEST_PX; height -= STEP_PX) {
      view.style.setProperty("--roomy", `${height}px`);
      if (isMet()) return;
    }
  }
}

/** Whether the whole view fits, with plots of a size that is easy to read. */
export function fitsAtEase(view: HTMLElement): boolean {
  view.style.setProperty("--roomy", `${AT_EASE_PX}px`);
  const fits = overflow(view) <= 0;
  fit(view);
  return fits;
}

function overflow(view: HTMLElement): number {
  return view.scrollHeight - view.clientHeight;
}

/** Fit a view again when its room changes or it outgrows that, but never during a drag. */
function keepFitted(view: HTMLElement, signal: AbortSignal): void {
  let [allowed, isPressed] = [0, false];
  const refit = () => {
    fit(view);
    // present.ts hears this, and can make room by magnifying less.
    if (overflow(view) > 0) view.dispatchEvent(new Event("outgrown", { bubbles: true }));
    allowed = overflow(view);
  };
  // On a phone, lab/dock.ts sizes the plots.
  const isOurs = () => !signal.aborted && !getComputedStyle(view).getPropertyValue("--docked");
  const ifOutgrown = () => !isPressed && isOurs() && overflow(view) > allowed && refit();
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => isOurs() && refit()));
  const redraws = new MutationObserver(() => requestAnimationFrame(ifOutgrown));
  sizes.observe(view);
  redraws.observe(view, { subtree: true, childList: true, characterData: true });
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    const note = () => {
      isPressed = type === "pointerdown";
      requestAnimationFrame(ifOutgrown);
    };
    view.addEventListener(type, note, { signal });
  }
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    redraws.disconnect();
  });
}

/** Hide the rest of the page. Returns the way to bring it back. */
export function showAlone(part: HTMLElement): () => void {
  const around: HTMLElement[] = [];
  for (let each = part.parentElement; each; each = each.parentElement) around.push(each);
  const folds = around.filter((each) => each instanceof HTMLDetailsElement);
  for (const fold of folds) fold.open = true;
  const mark = (isOn: boolean) => {
    part.toggleAttribute("data-alone", isOn);
    for (const each of around) each.toggleAttribute("data-around", isOn);
  };
  mark(true);
  const alone = new AbortController();
  for (const view of findAll(part, ".view")) keepFitted(view, alone.signal);
  return () => {
    alone.abort();
    mark(false);
  };
}
