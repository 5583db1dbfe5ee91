/** Rebuild a file from the two halves that author/runtime/halves.py split it into. */

import { type Bytes, unpack } from "./worker/pack";

type Step = [isShared: boolean, wholeBytes: number, lightBytes: number];

export function joinHalves(light: Bytes, rest: Bytes): Bytes {
  const files = Object.fromEntries(unpack(rest)) as Record<"lacking" | "steps", Bytes>;
  const steps: Step[] = JSON.parse(new TextDecoder().decode(files.steps));
  const whole = new Uint8Array(steps.reduce((sum, [, size]) => sum + size, 0));
  let [inWhole, inLight, inRest] = [0, 0, 0];
  for (const [isShared, size, lightSize] of steps) {
    const from = isShared ? light.subarray(inLight) : files.lacking.subarray(inRest);
    whole.set(from.subarray(0, size), inWhole);
    inWhole += size;
    inLight += lightSize;
    if (!isShared) inRest += size;
  }
  if (inLight !== light.length) throw new Error("The light half is not the one that was built");
  return whole;
}
