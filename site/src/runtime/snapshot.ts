/**
 * Memory snapshots, which skip Python's start-up and all its imports.
 * This is the only file that uses Pyodide's private snapshot API.
 */

import { type Booted, launch, type Sources } from "./boot";
import { type Emscripten, withText } from "./emscripten";
import { type Bytes, mount } from "./pack";

const RTLD_NOW = 2;
const DIGEST_BYTES = 32;

/** A snapshot holds no function table. Opening the libraries first, in order, rebuilds it. */
function openLibraries(module: Emscripten, native: Bytes): void {
  for (const path of mount(module, native)) {
    const handle = withText(module, path, (name) => module._dlopen(name, RTLD_NOW));
    if (!handle) throw new Error(`Could not open ${path}`);
  }
}

/** It covers the browser's version too, because an update can change the function table. */
async function digest(bytes: Bytes): Promise<Bytes> {
  const hash = async (data: Bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return hash(new TextEncoder().encode(`${await hash(bytes)} ${navigator.userAgent}`));
}

/** The result is a digest of the rest, the memory's size, then the memory less its empty end. */
export async function makeSnapshot(sources: Sources): Promise<Bytes> {
  const { pyodide, module } = await launch(sources, { _makeSnapshot: true }, async () => {
    const [stdlib, native] = await Promise.all([sources.stdlib(), sources.native()]);
    return (module) => {
      mount(module, stdlib);
      openLibraries(module, native);
    };
  });
  mount(module, await sources.modules());
  pyodide.runPython("import tinkerbook.core.preload");
  const memory = (pyodide as unknown as { makeMemorySnapshot(): Bytes }).makeMemorySnapshot();
  const used = 4 * (new Uint32Array(memory.buffer).findLastIndex(Boolean) + 1);
  const snapshot = new Uint8Array(DIGEST_BYTES + 4 + used);
  new DataView(snapshot.buffer).setUint32(DIGEST_BYTES, module.HEAPU8.length);
  snapshot.set(memory.subarray(0, used), DIGEST_BYTES + 4);
  snapshot.set(await digest(snapshot.subarray(DIGEST_BYTES)));
  return snapshot;
}

/** Rejects if the snapshot is damaged. */
export function restoreSnapshot(sources: Sources, stored: Promise<Bytes>): Promise<Booted> {
  const memory = stored.then((snapshot) => snapshot.subarray(DIGEST_BYTES + 4));
  memory.catch(() => {});
  return launch(sources, { _loadSnapshot: memory }, async () => {
    const [snapshot, native] = await Promise.all([stored, sources.native()]);
    const expected = await digest(snapshot.subarray(DIGEST_BYTES));
    if (expected.some((byte, i) => byte !== snapshot[i])) throw new Error("Damaged snapshot");
    const size = new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(DIGEST_BYTES);
    return (module) => {
      openLibraries(module, native);
      if (size > module.HEAPU8.length) module.growMemory(size);
    };
  });
}
