/** Save a figure as a self-contained SVG or PNG file that looks as it does on the page. */

import { findAll } from "../pages/page";
import { boxAt, linesOf, withRealDecorations, wordsAt } from "./html-copy";
import { type Box, copyAt, copyShared, make, plainColours } from "./svg-copy";

const MARGIN_PX = 12;
const PNG_SCALE = 3;

export async function figureAsSvg(figure: HTMLElement): Promise<SVGElement> {
  const file = withRealDecorations(figure, () => drawn(figure));
  const fonts = make("style");
  fonts.textContent = await fontsOf(figure.querySelector("text, p, span") ?? figure);
  file.prepend(fonts);
  return file;
}

function drawn(figure: HTMLElement): SVGElement {
  // A presented lab is magnified, and a phone's legend can be wider than its plot.
  const zoom =
    figure.getBoundingClientRect().width / Number.parseFloat(getComputedStyle(figure).width);
  const parts = [figure, ...findAll(figure, ".legend li")].map((it) => it.getBoundingClientRect());
  const left = Math.min(...parts.map((part) => part.left));
  const right = Math.max(...parts.map((part) => part.right));
  const { top } = figure.getBoundingClientRect();
  const place = ({ x, y, width, height }: DOMRect): Box => ({
    x: (x - left) / zoom + MARGIN_PX,
    y: (y - top) / zoom + MARGIN_PX,
    width: width / zoom,
    height: height / zoom,
  });

  const copies = (node: Node): SVGElement[] => {
    const parent = node.parentElement as Element;
    if (node instanceof Text) {
      return linesOf(node).map((line) => wordsAt(place(line.place), line.words, parent));
    }
    if (!(node instanceof Element) || !node.getClientRects().length) return [];
    if (node.matches(".unseen, .grip, .crowd, .patch")) return [];
    const box = onPixels(place(node.getBoundingClientRect()));
    if (node instanceof SVGSVGElement) return [...boxAt(box, node), copyAt(box, node)];
    const group = make("g", { opacity: getComputedStyle(node).opacity });
    group.append(...boxAt(box, node), ...[...node.childNodes].flatMap(copies));
    return [group];
  };

  const width = Math.round((right - left) / zoom) + 2 * MARGIN_PX;
  const height = figure.offsetHeight + 2 * MARGIN_PX;
  const file = make("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  const paper = getComputedStyle(figure.closest(".lab") ?? figure).backgroundColor;
  file.append(
    ...findAll(document, "body > svg > defs").map(copyShared),
    make("rect", { width, height, fill: plainColours(paper) }),
    ...[...figure.childNodes].flatMap(copies),
  );
  return file;
}

/** A browser paints a box on whole pixels, which keeps its edges sharp. */
function onPixels({ x, y, width, height }: Box): Box {
  const [left, top] = [Math.round(x), Math.round(y)];
  return {
    x: left,
    y: top,
    width: Math.round(x + width) - left,
    height: Math.round(y + height) - top,
  };
}

/** The site's own fonts for this text, as rules that hold them whole. */
async function fontsOf(text: Element): Promise<string> {
  const { fontFamily } = getComputedStyle(text);
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const faces = rules.filter(
    (rule) =>
      rule instanceof CSSFontFaceRule &&
      fontFamily.includes(rule.style.getPropertyValue("font-family")),
  );
  const embedded = faces.map(async ({ cssText, parentStyleSheet }) => {
    const [written = "", address = ""] = cssText.match(/url\("?([^")]+)"?\)/) ?? [];
    const font = await fetch(new URL(address, parentStyleSheet?.href ?? location.href));
    const bytes = Array.from(new Uint8Array(await font.arrayBuffer()), (b) =>
      String.fromCharCode(b),
    );
    const source = `url(data:font/woff2;base64,${btoa(bytes.join(""))})`;
    return cssText.replace(written, source).replace(/font-display:[^;}]*;?/, "");
  });
  // Without a connection, the picture is still saved, in the viewer's own font.
  return (await Promise.all(embedded.map((rule) => rule.catch(() => "")))).join("\n");
}

export function svgFile(svg: SVGElement): Blob {
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

export async function pngFile(svg: SVGElement): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgFile(svg));
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob({ type: "image/png" });
}
