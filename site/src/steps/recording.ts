/** A run, line by line, as core/grading/replay.py records it. It is only ever shown as text. */

import * as v from "valibot";
import { checkOf, count, list, text as textOf } from "../exercise/checked";
import type { Recording } from "../runtime/messages";

const text = textOf(200_000);

const Call = v.object({ title: text, variables: list(count, 100), changed: list(count, 100) });
const Step = v.object({ line: count, note: text, printed: text, calls: list(Call, 10) });
const Check = checkOf<Recording>()(
  v.object({
    steps: v.pipe(list(Step, 10_000), v.minLength(1)),
    variables: list(v.tuple([text, text, text]), 1_000_000),
    choices: list(v.tuple([text, text]), 1000),
    chosen: text,
    call: text,
    opening: v.nullable(v.object({ step: count, note: text })),
  }),
);

export function readRecording(untrusted: unknown): Recording | undefined {
  const parsed = v.safeParse(Check, untrusted, { abortEarly: true });
  return parsed.success ? parsed.output : undefined;
}
