/** Scroll the parts of a lab into sight, within its view or its list of controls. */

/** The top and bottom of what a scroller shows, less what its kept readouts cover. */
function opening(scroller: HTMLElement): { top: number; bottom: number } {
  const { top, bottom } = scroller.getBoundingClientRect();
  const { scrollPaddingTop, scrollPaddingBottom } = getComputedStyle(scroller);
  return {
    top: top + (Number.parseFloat(scrollPaddingTop) || 0),
    bottom: bottom - (Number.parseFloat(scrollPaddingBottom) || 0),
  };
}

/** How many pixels of a part lie outside the scroller. A part that fills it counts as whole. */
export function hiddenPixels(part: Element, scroller: HTMLElement): number {
  const [inner, outer] = [part.getBoundingClientRect(), opening(scroller)];
  const seen = Math.min(inner.bottom, outer.bottom) - Math.max(inner.top, outer.top);
  return Math.floor(Math.min(inner.height, outer.bottom - outer.top) - seen);
}

/** Scroll a part into sight by the least that will do, leaving the page where it is. */
export function reveal(part: Element, scroller: HTMLElement): void {
  const [inner, outer] = [part.getBoundingClientRect(), opening(scroller)];
  const [above, below] = [inner.top - outer.top, inner.bottom - outer.bottom];
  scroller.scrollTop += Math.min(above, Math.max(below, 0));
}

/** If there is no room for a whole plot, its frame matters more than the words around it. */
export function revealFigure(figure: Element, view: HTMLElement): void {
  reveal(figure, view);
  reveal(figure.querySelector(".frame") ?? figure, view);
}
