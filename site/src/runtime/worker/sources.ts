/** Fetch the files that Python starts from, in the order in which it needs them. */

import type { RuntimeCache } from "../downloads";
import type { RuntimeFile, Start } from "../protocol";
import type { Bytes } from "./pack";
import type { Progress } from "./progress";
import type { Sources } from "./pyodide/boot";

// A download begins with this many bytes of the last still to come, which hides its round trip.
const OVERLAP_BYTES = 200_000;

export function sourcesOf(start: Start, cache: RuntimeCache, progress: Progress): Sources {
  const { runtime, base, mayBeLight } = start;
  const { wasm, stdlib, native, modules } = runtime;
  const sizeOf = (file: RuntimeFile) => ((mayBeLight && file.light) || file).size;
  for (const file of [wasm, stdlib, native, modules]) progress.expect(sizeOf(file));
  /** It begins as the file before it ends, so that Python can work on each while the next comes. */
  const queued = (file: RuntimeFile, before?: () => Promise<void>) => {
    let left = sizeOf(file);
    let bytes: Promise<Bytes> | undefined;
    let giveWay!: () => void;
    const nearlyDone = new Promise<void>((resolve) => (giveWay = resolve));
    const onBytes = (count: number) => {
      left -= count;
      if (left < OVERLAP_BYTES) giveWay();
      progress.add(count);
    };
    const fetch = () => cache.get(file, onBytes, mayBeLight);
    const turn = async () => {
      await null; // Whoever wants the file before this one has asked for it by now.
      await before?.();
    };
    const get = () => (bytes ??= turn().then(fetch).finally(giveWay));
    // A restore never asks for the standard library.
    return { get, over: () => (bytes ? nearlyDone : turn()) };
  };
  const first = queued(wasm);
  const second = queued(stdlib, first.over);
  // Pyodide's script blocks this thread for a while, so start reading the cached wasm first.
  const glue = async () => {
    await (await cache.keptForm(wasm, mayBeLight))?.blob();
    return (await import(new URL(runtime.glue, base).href)).default;
  };
  return {
    createModule: glue(),
    wasm: first.get,
    stdlib: second.get,
    native: queued(native, second.over).get,
    modules: queued(modules, second.over).get,
  };
}
