/** Redraw a figure's HTML parts, such as titles and colour bars, as SVG for a saved picture. */

import { findAll } from "../pages/page";
import { type Box, make, plainColours } from "./svg-copy";

const COLOUR = /rgba?\([^)]+\)/g;
const pixels = (length: string) => Number.parseFloat(length) || 0;
let gradients = 0;

/** Arrows and colour bars are ::before and ::after, which can be measured only as real elements. */
export function withRealDecorations<T>(figure: HTMLElement, measure: () => T): T {
  const decorations = findAll(figure, ":not(svg, svg *)").flatMap((owner) =>
    (["::before", "::after"] as const).flatMap((side) => {
      const style = getComputedStyle(owner, side);
      const words = style.content.match(/^"(.*?)"/)?.[1];
      if (words === undefined) return [];
      const real = document.createElement("i");
      for (const name of style) real.style.setProperty(name, style.getPropertyValue(name));
      real.style.content = "normal";
      real.textContent = words;
      return [{ owner, side, real }];
    }),
  );
  figure.toggleAttribute("data-undecorated", true);
  for (const { owner, side, real } of decorations)
    owner[side === "::before" ? "prepend" : "append"](real);
  try {
    return measure();
  } finally {
    for (const { real } of decorations) real.remove();
    figure.toggleAttribute("data-undecorated", false);
  }
}

/** The lines into which the page has broken a text, each with its place. */
export function linesOf(text: Text): { words: string; place: DOMRect }[] {
  const range = new Range();
  const measure = (start: number, end: number) => {
    range.setStart(text, start);
    range.setEnd(text, end);
    return range.getBoundingClientRect();
  };
  const lines: { start: number; end: number; top: number }[] = [];
  for (const { 0: letter, index } of text.data.matchAll(/\S/gu)) {
    const [end, line] = [index + letter.length, lines.at(-1)];
    const { top, height } = measure(index, end);
    if (line && top < line.top + height / 2) line.end = end;
    else if (height) lines.push({ start: index, end, top });
  }
  return lines.map(({ start, end }) => ({
    words: text.data.slice(start, end),
    place: measure(start, end),
  }));
}

/** A line of text as SVG. Its width is fixed, in case the viewer has another font. */
export function wordsAt(box: Box, words: string, parent: Element): SVGElement {
  const { color, fontFamily, fontSize, fontWeight } = getComputedStyle(parent);
  const pen = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const text = make("text", {
    x: box.x,
    y: box.y + pen.measureText(words).fontBoundingBoxAscent,
    fill: plainColours(color),
    textLength: box.width,
    lengthAdjust: "spacingAndGlyphs",
  });
  Object.assign(text.style, { fontFamily, fontSize, fontWeight });
  text.textContent = words;
  return text;
}

/** An element's background, border, ring and outline. */
export function boxAt(box: Box, element: Element): SVGElement[] {
  const style = getComputedStyle(element);
  const radius = pixels(style.borderTopLeftRadius);
  const rectangle = (beyond: number, paint: Record<string, string | number>) =>
    make("rect", {
      x: box.x - beyond,
      y: box.y - beyond,
      width: box.width + 2 * beyond,
      height: box.height + 2 * beyond,
      rx: radius && radius + beyond,
      ...paint,
    });
  const edge = (width: number, beyond: number, colour = "") =>
    width > 0 && colour !== "rgba(0, 0, 0, 0)"
      ? [rectangle(beyond, { fill: "none", stroke: plainColours(colour), "stroke-width": width })]
      : [];

  const drawn: SVGElement[] = [];
  if (style.backgroundColor !== "rgba(0, 0, 0, 0)") {
    drawn.push(rectangle(0, { fill: plainColours(style.backgroundColor) }));
  }
  const stops = plainColours(style.backgroundImage).match(COLOUR);
  if (stops) {
    const gradient = make("linearGradient", { id: `gradient-${++gradients}` });
    for (const [at, colour] of stops.entries()) {
      gradient.append(make("stop", { offset: at / (stops.length - 1), "stop-color": colour }));
    }
    drawn.push(gradient, rectangle(0, { fill: `url(#${gradient.id})` }));
  }
  const border = pixels(style.borderTopWidth);
  const shadow = plainColours(style.boxShadow);
  const ring = pixels(shadow.split(" ").at(-1) ?? "");
  const outline = style.outlineStyle === "none" ? 0 : pixels(style.outlineWidth);
  return [
    ...drawn,
    ...edge(border, -border / 2, style.borderTopColor),
    ...edge(ring, ring / 2, shadow.match(COLOUR)?.[0]),
    ...edge(outline, outline / 2, style.outlineColor),
  ];
}
