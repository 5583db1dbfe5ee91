/** Fit a lab's view to the room that a phone leaves it. See styles/dock.css. */

import { findAll } from "../pages/page";
import { FIGURES, type Needs } from "./needs";

const TALLEST_PX = 320;
/** Plots shrink this far to make room for controls, and further only for what a task needs. */
const COMFORTABLE_PX = 192;
const LABELLED_PX = 160;
const SMALL_PX = 104;
const SHORTEST_PX = 80;
/** Room for one more line of the task or its note. */
const SLACK_PX = 18;
/** The numbers under a plot. */
const TICKS_PX = 24;
/** A longer table scrolls, and needs no more than this in sight. */
const TABLE_PX = 200;
/** With room to spare, plots whose scales are free to differ grow taller by these factors. */
const STRETCHES = [1.45, 1.3, 1.15, 1];

/** The greatest size from `least` to `most` at which something fits, if there is one. */
function greatest(least: number, most: number, fits: (size: number) => boolean) {
  if (!fits(least)) return undefined;
  let [good, bad] = [least, most + 1];
  if (fits(most)) return most;
  while (bad - good > 4) {
    const middle = Math.floor((good + bad) / 2);
    if (fits(middle)) good = middle;
    else bad = middle;
  }
  fits(good);
  return good;
}

/** The view's height with all of it at a comfortable size, and the least that the task needs. */
export function roomWanted(view: HTMLElement, needs: Needs): { atEase: number; least: number } {
  const [style, scrolled] = [view.style.cssText, view.scrollTop];
  resizePlots(view, COMFORTABLE_PX);
  const atEase = heightOfAll(view) + SLACK_PX;
  resizePlots(view, SMALL_PX);
  const least = heightOfNeeded(view, needs);
  view.style.cssText = style;
  view.scrollTop = scrolled;
  return { atEase, least };
}

/** Give the plots the greatest height at which as much as possible of the view is in sight. */
export function fitPlots(view: HTMLElement, needs: Needs, mayGrow: boolean): void {
  const room = view.clientHeight;
  for (const stretch of mayGrow ? STRETCHES : [1]) {
    resizePlots(view, TALLEST_PX, stretch);
    if (heightOfAll(view) + SLACK_PX <= room) return;
  }
  const readouts = () => height(keptPanel(view, needs));
  const frame = () => height(needs.figure?.querySelector(".frame"));
  const figures = figuresFrom(view, needs);
  const goals: [wanted: () => number, shortest: number, tallest?: number][] = [
    [() => heightOfAll(view) + SLACK_PX, SMALL_PX],
    [() => heightOfAll(view), SHORTEST_PX],
    [() => heightOfFigures(view, needs) + readouts(), SHORTEST_PX],
    [() => heightOfFigures(view, needs) + namedRows(view, needs), SHORTEST_PX],
    [() => heightOfFigures(view, needs, figures.slice(0, 2)) + readouts(), SMALL_PX],
    [() => heightOfFigure(view, needs) + readouts(), SMALL_PX, COMFORTABLE_PX],
    [() => heightOfNeeded(view, needs), SHORTEST_PX, COMFORTABLE_PX],
    [() => frame() + TICKS_PX + namedRows(view, needs), SHORTEST_PX, LABELLED_PX],
  ];
  for (const [wanted, shortest, tallest = TALLEST_PX] of goals) {
    const fits = (size: number) => {
      resizePlots(view, size);
      return wanted() <= room;
    };
    if (greatest(shortest, tallest, fits) && !findAll(view, ".frame").some(hasClashingLabels))
      return;
  }
}

/** Python keeps labels apart in a plot of 160 px, and a smaller one may push them together. */
function hasClashingLabels(frame: HTMLElement): boolean {
  if (height(frame) >= LABELLED_PX) return false;
  const boxes = findAll(frame, "text.label, .x-ticks text").map((label) =>
    label.getBoundingClientRect(),
  );
  const clash = (a: DOMRect, b: DOMRect) =>
    a.left < b.right - 2 && b.left < a.right - 2 && Math.abs(a.top - b.top) < 0.6 * a.height;
  return boxes.some((box, at) => boxes.slice(0, at).some((other) => clash(box, other)));
}

/**
 * In a view that scrolls, keep the readouts along its foot. If the figure leaves no room for all,
 * those that the task names come first, and the other rows wait below the edge.
 */
export function keepReadouts(view: HTMLElement, needs: Needs): void {
  for (const each of findAll(view, "[data-kept]")) each.removeAttribute("data-kept");
  for (const each of findAll(view, ".readouts > [style]")) each.removeAttribute("style");
  const panel = keptPanel(view, needs);
  let shown = 0;
  if (panel && view.scrollHeight > view.clientHeight + padding(view)) {
    const figures = heightOfFigures(view, needs);
    const holdsAll = figures + namedRows(view, needs) <= view.clientHeight;
    const room = view.clientHeight - (holdsAll ? figures : heightOfFigure(view, needs));
    if (height(panel) > room) putFirst(needs.readouts);
    const rows = rowEnds(panel, findAll(panel, ".readouts > *"));
    const frame = needs.figure?.querySelector(".frame");
    // For a readout that the task names, a plot's title and legend may go out of sight.
    const named = Math.min(namedRows(view, needs), view.clientHeight - height(frame));
    shown = Math.max(0, ...rows.filter((end) => end <= Math.max(room, named) + 1));
    panel.toggleAttribute("data-kept", shown > 0);
    view.style.setProperty("--tucked", `${height(panel) - shown}px`);
  }
  view.style.scrollPaddingBottom = `${shown}px`;
}

function resizePlots(view: HTMLElement, size: number, stretch = 1): void {
  view.style.setProperty("--fitted", `${size}px`);
  view.style.setProperty("--stretch", String(stretch));
}

/** The part of the view that holds the readouts which matter most. */
function keptPanel(view: HTMLElement, needs: Needs): HTMLElement | null | undefined {
  const readouts = needs.readouts[0]?.parentElement ?? view.querySelector(".readouts");
  const panel = readouts?.closest<HTMLElement>(".view > *, .view > .stacks > *");
  return panel?.querySelector(FIGURES) ? null : panel;
}

function putFirst(readouts: HTMLElement[]): void {
  for (const [place, each] of readouts.entries()) each.style.order = `${place - readouts.length}`;
}

function rowEnds(panel: HTMLElement, readouts: HTMLElement[]): number[] {
  const { top } = panel.getBoundingClientRect();
  return readouts.map((each) => each.getBoundingClientRect().bottom - top);
}

/** The height of the rows that the named readouts fill when they come first. */
function namedRows(view: HTMLElement, needs: Needs): number {
  const panel = keptPanel(view, needs);
  if (!panel) return 0;
  const named = needs.readouts.filter((each) => panel.contains(each));
  const wereFirst = named[0]?.hasAttribute("style");
  putFirst(named);
  const ends = rowEnds(panel, named);
  if (!wereFirst) for (const each of named) each.removeAttribute("style");
  return Math.max(0, ...ends);
}

/** The needed figure, and those below it. */
function figuresFrom(view: HTMLElement, { figure }: Needs): HTMLElement[] {
  const figures = findAll(view, FIGURES);
  return figures.slice(figure ? figures.indexOf(figure) : 0);
}

/** From the first of these figures to the last. Kept readouts don't stand between them. */
function heightOfFigures(
  view: HTMLElement,
  needs: Needs,
  figures = findAll(view, FIGURES),
): number {
  const holdsOne = (part: HTMLElement) => figures.some((figure) => part.contains(figure));
  const parts = partsOf(view).filter((part) => part !== keptPanel(view, needs));
  const places = parts.flatMap((part, at) => (holdsOne(part) ? [at] : []));
  return heightOfAll(view, parts.slice(places[0], (places.at(-1) ?? -1) + 1));
}

function partsOf(view: HTMLElement): HTMLElement[] {
  return findAll(view, ":scope > *, :scope > .stacks > *").filter(height);
}

function heightOfAll(view: HTMLElement, parts = partsOf(view)): number {
  const gaps = (parts.length + 1) * padding(view);
  return parts.reduce((sum, part) => sum + height(part), gaps);
}

function heightOfFigure(view: HTMLElement, { figure }: Needs): number {
  const most = figure?.matches(".table") ? TABLE_PX : Infinity;
  return Math.min(height(figure), most) + padding(view);
}

function heightOfNeeded(view: HTMLElement, needs: Needs): number {
  return heightOfFigure(view, needs) + namedRows(view, needs);
}

/** Also the gap between two parts. */
function padding(view: HTMLElement): number {
  return Number.parseFloat(getComputedStyle(view).paddingTop);
}

function height(part?: Element | null): number {
  return part?.getBoundingClientRect().height ?? 0;
}
