/** A run can make its worker say anything. Only a reply of the right shape, made inert, gets past. */

import DOMPurify from "dompurify";
import * as v from "valibot";
import type { Crash } from "../runtime/worker/pyodide/interpreter";
import type { Report } from "./report";

const text = (most: number) => v.pipe(v.string(), v.maxLength(most));
const list = <Item extends v.GenericSchema>(item: Item) => v.pipe(v.array(item), v.maxLength(1000));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const sentence = text(20_000);
const html = v.pipe(text(3_000_000), v.transform(inert));
const model = v.nullable(v.pipe(text(7_000_000), v.regex(/^[A-Za-z\d+/]*={0,2}$/)));

/** The worker lacks what the cells above this one leave, or the run that is to be resumed. */
type Behind = { behind: true };
type Recorded = { recording: object };

const Reply: v.GenericSchema<unknown, Report | Crash | Behind | Recorded> = v.union([
  v.object({
    status: v.picklist(["passed", "failed", "error", "stopped"]),
    headline: sentence,
    advice: sentence,
    html,
    traceback: text(200_000),
    marks: list(
      v.object({ line: count, message: sentence, columns: v.nullable(v.tuple([count, count])) }),
    ),
    repaired: v.nullable(text(200_000)),
    passed: v.nullable(list(text(200))),
    mistakes: list(sentence),
    doubt: v.nullish(
      v.object({
        standing: list(v.pipe(v.number(), v.safeInteger())),
        stuck: v.nullable(v.object({ lesson: text(200), name: text(200) })),
      }),
    ),
    overrules: v.optional(v.boolean()),
    held: v.optional(v.literal(true)),
    model: v.optional(model),
    question: v.optional(sentence),
  }),
  v.object({ crash: v.picklist(["recursion", "exit", "other"]), line: v.optional(count) }),
  v.object({ behind: v.literal(true) }),
  v.object({ recording: v.looseObject({}) }),
]);

const Kept = v.object({
  code: text(200_000),
  html,
  printed: text(200_000),
  model,
  /** It was not stopped part of the way. */
  isWhole: v.boolean(),
});
export type KeptTraining = v.InferOutput<typeof Kept>;

const words = (all: string) => all.split(/\s+/);
const ALLOWED_TAGS =
  words(`section div p span pre code mark b i em strong sub sup br ul ol li dl dt dd
  details summary button figure figcaption img table caption thead tbody tr th td svg g image path line circle rect text tspan use
  math semantics mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mover munder munderover`);
const ALLOWED_ATTR =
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

function inert(html: string): string {
  const only = { ALLOWED_TAGS, ALLOWED_ATTR, ALLOW_DATA_ATTR: false, ALLOW_ARIA_ATTR: false };
  return DOMPurify.sanitize(html, only);
}

/** The text of a program to download, with its data. */
export function readFile(untrusted: unknown): string {
  return v.parse(v.object({ file: text(50_000_000) }), untrusted).file;
}

/** Other sites on the origin can write to storage, so it is trusted no more than a run is. */
export function readTrainings(untrusted: unknown): KeptTraining[] {
  const parsed = v.safeParse(list(Kept), untrusted, { abortPipeEarly: true });
  return parsed.success ? parsed.output : [];
}

export function readReply(untrusted: unknown): Report | Crash | Behind | Recorded {
  const parsed = v.safeParse(Reply, untrusted, { abortPipeEarly: true });
  return parsed.success ? parsed.output : { crash: "other" };
}
