/** A run, line by line, as core/grading/replay.py records it. It is only ever shown as text. */

import * as v from "valibot";

const list = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.pipe(v.array(item), v.maxLength(most));
const text = v.pipe(v.string(), v.maxLength(200_000));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const Call = v.object({ title: text, variables: list(count, 100), changed: list(count, 100) });
const Step = v.object({ line: count, note: text, printed: text, calls: list(Call, 10) });
const Recording = v.object({
  steps: v.pipe(list(Step, 10_000), v.minLength(1)),
  /** Each is a name, a kind and a value. Calls give their variables by place in this list. */
  variables: list(v.tuple([text, text, text]), 1_000_000),
  /** What else can be stepped through, as a name to ask for and a label. */
  choices: list(v.tuple([text, text]), 1000),
  chosen: text,
  call: text,
});

export type Call = v.InferOutput<typeof Call>;
export type Recording = v.InferOutput<typeof Recording>;

export function readRecording(untrusted: unknown): Recording | undefined {
  const parsed = v.safeParse(Recording, untrusted, { abortEarly: true });
  return parsed.success ? parsed.output : undefined;
}
