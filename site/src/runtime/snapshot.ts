/**
 * Memory snapshots, which skip Python's start-up and all its imports.
 * This is the only file that uses Pyodide's private snapshot API.
 *
 * A snapshot is a digest, the length of a header, the header as JSON, and then the blocks of memory
 * that starting Python changed. Those are a third of the whole, and so much quicker to read back.
 */

import { type Booted, launch, type Sources } from "./boot";
import { type Emscripten, withText } from "./emscripten";
import { type Bytes, mount } from "./pack";

interface Header {
  /** Pyodide's own preamble, which it takes for a snapshot with no memory in it. */
  preamble: number[];
  memorySize: number;
  /** Where the libraries were opened. A restore that finds them elsewhere cannot work. */
  handles: string;
  /** Each changed stretch of memory, as [start, end]. */
  stretches: [number, number][];
}

const RTLD_NOW = 2;
const DIGEST_BYTES = 32;
const HEADER_AT = DIGEST_BYTES + 4;
const PREAMBLE_ROOM = 65_536;
const BLOCK_WORDS = 256;

/** A snapshot holds no function table. Opening the libraries first, in order, rebuilds it. */
function openLibraries(module: Emscripten, native: Bytes): string {
  const open = (path: string) => withText(module, path, (name) => module._dlopen(name, RTLD_NOW));
  const handles = mount(module, native).map(open);
  if (handles.includes(0)) throw new Error("Could not open NumPy's libraries");
  return handles.join();
}

/** It covers the browser's version too, because an update can change the function table. */
async function digest(snapshot: Bytes): Promise<Bytes> {
  const hash = async (data: Bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  const content = await hash(snapshot.subarray(DIGEST_BYTES));
  return hash(new TextEncoder().encode(`${content} ${navigator.userAgent}`));
}

function changedStretches(before: Int32Array, after: Int32Array): [number, number][] {
  const stretches: [number, number][] = [];
  for (let word = 0; word < after.length; word++) {
    if (after[word] === (word < before.length ? before[word] : 0)) continue;
    const start = 4 * (word - (word % BLOCK_WORDS));
    const end = start + 4 * BLOCK_WORDS;
    const last = stretches.at(-1);
    if (last?.[1] === start) last[1] = end;
    else stretches.push([start, end]);
    word = end / 4 - 1;
  }
  return stretches;
}

export async function makeSnapshot(sources: Sources): Promise<Bytes> {
  let handles = "";
  let before = new Int32Array();
  const { pyodide, module } = await launch(sources, { _makeSnapshot: true }, async () => {
    const [stdlib, native] = await Promise.all([sources.stdlib(), sources.native()]);
    return (module) => {
      mount(module, stdlib);
      handles = openLibraries(module, native);
      before = new Int32Array(module.HEAPU8.slice().buffer);
    };
  });
  mount(module, await sources.modules());
  pyodide.runPython("import tinkerbook.core.preload");
  const whole = (pyodide as unknown as { makeMemorySnapshot(): Bytes }).makeMemorySnapshot();
  const memorySize = module.HEAPU8.length;
  const memory = whole.slice(-memorySize);
  const stretches = changedStretches(before, new Int32Array(memory.buffer));
  const preamble = [...whole.subarray(0, -memorySize)];
  const header = JSON.stringify({ preamble, memorySize, handles, stretches } satisfies Header);
  const blocks = stretches.map((stretch) => memory.subarray(...stretch));
  const parts = [new Uint8Array(DIGEST_BYTES), Uint32Array.of(header.length), header, ...blocks];
  const snapshot = new Uint8Array(await new Blob(parts).arrayBuffer());
  snapshot.set(await digest(snapshot));
  return snapshot;
}

async function open(snapshot: Bytes): Promise<[Header, Bytes]> {
  if ((await digest(snapshot)).some((byte, i) => byte !== snapshot[i])) {
    throw new Error("Damaged snapshot");
  }
  const blocksAt = HEADER_AT + new DataView(snapshot.buffer).getUint32(DIGEST_BYTES, true);
  const header = new TextDecoder().decode(snapshot.subarray(HEADER_AT, blocksAt));
  return [JSON.parse(header), snapshot.subarray(blocksAt)];
}

/** Rejects if the snapshot cannot be used. */
export function restoreSnapshot(sources: Sources, stored: Promise<Bytes>): Promise<Booted> {
  // Pyodide would wait for a promise before it set anything up, so it gets a blank to fill in.
  const preamble = new Uint8Array(PREAMBLE_ROOM);
  return launch(sources, { _loadSnapshot: preamble }, async () => {
    const [[header, blocks], native] = await Promise.all([stored.then(open), sources.native()]);
    preamble.set(header.preamble);
    // Its second word says where the memory starts: at the very end, since we write that ourselves.
    new Uint32Array(preamble.buffer)[1] = PREAMBLE_ROOM;
    return (module) => {
      if (openLibraries(module, native) !== header.handles) throw new Error("Unfit snapshot");
      if (header.memorySize > module.HEAPU8.length) module.growMemory(header.memorySize);
      let offset = 0;
      for (const [start, end] of header.stretches) {
        module.HEAPU8.set(blocks.subarray(offset, offset + end - start), start);
        offset += end - start;
      }
    };
  });
}
