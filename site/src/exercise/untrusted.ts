/** A run can make its worker say anything. Only a reply of the right shape, made inert, gets past. */

import * as v from "valibot";
import type { Crash, Failure, Recorded, Report as ReportMessage } from "../runtime/messages";
import type { ResultOf, RunnerReplyTo } from "../runtime/operations";
import { checkOf, count, list, text } from "./checked";
import { inert } from "./inert";

const sentence = text(20_000);
const html = v.pipe(text(3_000_000), v.transform(inert));
const model = v.nullable(v.pipe(text(7_000_000), v.regex(/^[A-Za-z\d+/]*={0,2}$/)));

/** A recording is checked by Step through, which is loaded only when it is used. */
type Unchecked = { [Field in keyof Recorded]: Record<string, unknown> };
/** A `Failure` fails the check, and so counts as a crash. A crash's detail is only for authors. */
type Reply =
  | Exclude<RunnerReplyTo<"run" | "resume" | "pause">, Recorded | Failure | Crash>
  | Omit<Crash, "detail">
  | Unchecked;

const Report = checkOf<ReportMessage>()(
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
    unexplained: v.optional(list(text(200))),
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
);

const Reply = checkOf<Reply>()(
  v.union([
    Report,
    v.object({ crash: v.picklist(["recursion", "exit", "other"]), line: v.optional(count) }),
    v.object({ behind: v.literal(true) }),
    v.object({ recording: v.looseObject({}) }),
  ]),
);

const Download = checkOf<ResultOf<"download">>()(v.object({ file: text(50_000_000) }));

const Causes = checkOf<ResultOf<"find_causes">>()(
  v.object({
    causes: list(
      v.object({
        function: text(200),
        line: count,
        mended: text(200_000),
        slip: text(200),
        sentence,
        html,
      }),
    ),
  }),
);

const Kept = v.object({
  code: text(200_000),
  html,
  printed: text(200_000),
  model,
  /** It was not stopped part of the way. */
  isWhole: v.boolean(),
});
export type KeptTraining = v.InferOutput<typeof Kept>;

/** The text of a program to download, with its data. */
export function readFile(untrusted: unknown): string {
  return v.parse(Download, untrusted).file;
}

/** A search that crashed or was stopped has found none. */
export function readCauses(untrusted: unknown): ResultOf<"find_causes">["causes"] {
  const parsed = v.safeParse(Causes, untrusted, { abortPipeEarly: true });
  return parsed.success ? parsed.output.causes : [];
}

/** Other sites on the origin can write to storage, so it is trusted no more than a run is. */
export function readTrainings(untrusted: unknown): KeptTraining[] {
  const parsed = v.safeParse(list(Kept), untrusted, { abortPipeEarly: true });
  return parsed.success ? parsed.output : [];
}

export function readReply(untrusted: unknown): Reply {
  const parsed = v.safeParse(Reply, untrusted, { abortPipeEarly: true });
  return parsed.success ? parsed.output : { crash: "other" };
}
