/** Copy the page's SVG with its styles inlined, so that it looks right in other programs. */

const SVG = "http://www.w3.org/2000/svg";
const INHERITED = [
  ..."color fill fill-opacity fill-rule stroke stroke-width stroke-opacity".split(" "),
  ..."stroke-dasharray stroke-linecap stroke-linejoin paint-order marker-end".split(" "),
  ..."font-family font-size font-weight text-anchor dominant-baseline image-rendering".split(" "),
];
/** Which axis each number of a path's command lies along. All other commands take x, y pairs. */
const AXES: Record<string, string> = { H: "x", V: "y", A: "xy---xy" };

export type Box = Record<"x" | "y" | "width" | "height", number>;
type Stretch = { x: number; y: number };

export function make(name: string, attributes: Record<string, string | number> = {}): SVGElement {
  return withAttributes(document.createElementNS(SVG, name), attributes);
}

function withAttributes(element: SVGElement, attributes: object): SVGElement {
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** A browser writes a mixed colour in a form that drawing programs can't read. */
export function plainColours(value: string): string {
  return value.replace(/color\(srgb ([^)]+)\)/g, (_, numbers: string) => {
    const [red = 0, green = 0, blue = 0, alpha = 1] = numbers.split(/[ /]+/).map(Number);
    return `rgba(${[red, green, blue].map((each) => Math.round(255 * each))},${alpha})`;
  });
}

/** A drawing, at its place in the file. */
export function copyAt(box: Box, drawing: SVGSVGElement): SVGElement {
  return withAttributes(styledCopy(drawing, box), box);
}

/** The shapes that drawings share. What they only inherit is left to each place that uses them. */
export function copyShared(defs: Element): SVGElement {
  return styledCopy(defs, { width: 0, height: 0 }, getComputedStyle(defs));
}

function styledCopy(
  original: Element,
  size: Pick<Box, "width" | "height">,
  inherited?: CSSStyleDeclaration,
): SVGElement {
  const style = getComputedStyle(original);
  const copy = original.cloneNode(false) as SVGElement;
  copy.removeAttribute("class");
  copy.removeAttribute("style");
  const keep = (name: string, usual?: string) => {
    const value = style.getPropertyValue(name);
    // A shared shape takes its colour from where it is used.
    if (value === usual || original.getAttribute(name) === "currentColor") return;
    copy.style.setProperty(name, plainColours(value));
  };
  for (const name of INHERITED) keep(name, inherited?.getPropertyValue(name));
  keep("opacity", "1");
  if (original instanceof SVGSVGElement) keep("overflow");
  for (const child of original.childNodes) {
    if (!(child instanceof Element)) copy.append(child.cloneNode());
    else if (getComputedStyle(child).display !== "none")
      copy.append(styledCopy(child, size, style));
  }
  if (
    original instanceof SVGSVGElement &&
    original.matches("[viewBox][preserveAspectRatio=none]")
  ) {
    const { width, height } = original.viewBox.baseVal;
    unstretch(copy, { x: size.width / width, y: size.height / height });
  }
  return copy;
}

/**
 * On the page, shapes stretch while their strokes keep a width in pixels. In a file those strokes
 * would stay thin as the picture grew, so the shapes are redrawn at the size that they have.
 */
function unstretch(drawing: SVGElement, by: Stretch): void {
  drawing.removeAttribute("viewBox");
  const transform = `scale(${by.x} ${by.y})`;
  for (const shape of drawing.querySelectorAll<SVGElement>(":not(g)")) {
    const outline = shape.getAttribute("d");
    if (outline === null) {
      shape.setAttribute("transform", transform);
      continue;
    }
    // Hatching does stretch with its shape.
    if (shape.style.fill.startsWith("url")) {
      const hatched = withAttributes(shape.cloneNode() as SVGElement, { transform });
      hatched.style.stroke = "none";
      shape.before(hatched);
      shape.style.fill = "none";
    }
    shape.setAttribute("d", scaled(outline, by));
  }
}

function scaled(outline: string, by: Stretch): string {
  return outline.replace(/([a-df-z])([^a-df-z]*)/gi, (_, command: string, written: string) => {
    const axes = AXES[command.toUpperCase()] ?? "xy";
    const numbers = (written.match(/-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi) ?? []).map((number, at) => {
      const factor = by[axes[at % axes.length] as keyof Stretch] ?? 1;
      return Number((Number(number) * factor).toFixed(3));
    });
    return command + numbers.join(" ");
  });
}
