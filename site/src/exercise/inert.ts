/**
 * The mark-up that a run may show. Anything else is removed without a word, so
 * tests/browser/test_run_markup.py fails if the engine draws something that is not listed here.
 */

import DOMPurify from "dompurify";

const words = (all: string) => all.split(/\s+/);
export const ALLOWED_TAGS =
  words(`section div p span pre code mark del ins b i em strong sub sup br ul ol li dl dt dd
  details summary button figure figcaption img table caption thead tbody tr th td svg g image path line circle rect text tspan use
  math semantics mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mover munder munderover`);
export const ALLOWED_ATTR =
  words(`class style role translate type scope colspan rowspan src alt aria-label aria-hidden
  tabindex data-function data-action data-check data-passed data-verdict viewbox preserveaspectratio transform text-anchor
  d x y dx dy x1 y1 x2 y2 cx cy r width height href marker-end marker-start`);

// The only addresses are the page's own symbols and whole PNGs, and the only styles are sizes and colours.
const SIZE = String.raw`(--[a-z-]+|(min-|max-)?(width|height)|left|top|vertical-align|margin-(left|right)|(stroke|border-bottom)-width|(fill-)?opacity):-?[\d.]+(%|px|r?em|ch)?`;
const TONES = String.raw`--(light|dark):#[\da-f]{6,8}(, ?#[\da-f]{6})*`;
const SHAPE = String.raw`aspect-ratio:\d+ ?/ ?\d+`;
const COLOURS = String.raw`([#\w %.,)-]|(rgba?|hsla?|linear-gradient)\()+`;
const IN_A_CELL = `(color|background(-color)?|font-(weight|style)|text-align):${COLOURS}`;
const PNG = "data:image/png;base64,[\\w+/=]+";
const ARROW = /^url\(#head-[\w-]+\)$/;
const ALLOWED_VALUES = new Map([
  ["href", new RegExp(`^(#mark-[\\w-]+|${PNG})$`)],
  ["src", new RegExp(`^${PNG}$`)],
  ["marker-end", ARROW],
  ["marker-start", ARROW],
  ["style", new RegExp(`^((${SIZE}|${TONES}|${SHAPE}|${IN_A_CELL})(;|$))*$`)],
  ["data-action", /^(copy|fix)$/],
  ["type", /^button$/],
  ["role", /^(img|group|region)$/],
  ["tabindex", /^0$/],
]);

DOMPurify.addHook("uponSanitizeAttribute", (_, attribute) => {
  if (ALLOWED_VALUES.get(attribute.attrName)?.test(attribute.attrValue) === false) {
    attribute.keepAttr = false;
  }
});

export function inert(html: string): string {
  const only = { ALLOWED_TAGS, ALLOWED_ATTR, ALLOW_DATA_ATTR: false, ALLOW_ARIA_ATTR: false };
  // Otherwise a label with a colon, such as "Images: 6", is taken for an address and removed.
  return DOMPurify.sanitize(html, { ...only, ADD_URI_SAFE_ATTR: ["aria-label"] });
}
