/**
 * Memory snapshots, which skip Python's start-up and all its imports.
 * This is the only file that uses Pyodide's private snapshot API.
 *
 * A snapshot is a checksum, the length of a header, the header as JSON, and then the blocks of memory
 * that starting Python changed. Those are a third of the whole, and so much quicker to read back.
 */

import { type Bytes, mount } from "../pack";
import type { Layers } from "../packages/layers";
import { type Booted, launch, type Sources } from "./boot";
import { crc32, type Emscripten } from "./emscripten";
import { compileLibraries, openLibraries } from "./linking";

interface Header {
  /** Pyodide's own preamble, which it takes for a snapshot with no memory in it. */
  preamble: number[];
  memorySize: number;
  layout: string;
  /** Each changed stretch of memory, as [start, end]. */
  stretches: [number, number][];
}

const LENGTH_AT = 4;
const HEADER_AT = 8;
const PREAMBLE_ROOM = 65_536;
const BLOCK_WORDS = 256;

/**
 * A snapshot holds no function table. Opening the libraries first, in order, rebuilds it, so a
 * restore works only where the layout comes out the same. A browser's update can change it.
 */
async function linker(sources: Sources, layers?: Layers): Promise<(module: Emscripten) => string> {
  const libraries = await sources.native().then(compileLibraries);
  const linkLayers = await layers?.linker();
  return (module) => {
    const handles = [openLibraries(module, libraries), linkLayers?.(module)];
    return `${handles} ${module.wasmTable.length} ${navigator.userAgent}`;
  };
}

/** What a snapshot cannot hold, and so what loading packages must leave as it was. */
function outsideMemory({ wasmTable, FS }: Emscripten): string {
  return `${wasmTable.length} functions, ${FS.streams.filter(Boolean).length} open files`;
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

export async function makeSnapshot(sources: Sources, layers?: Layers): Promise<Bytes> {
  let layout = "";
  let before = new Int32Array();
  const { pyodide, module } = await launch(sources, { _makeSnapshot: true }, async () => {
    const [stdlib, native] = await Promise.all([sources.stdlib(), sources.native()]);
    const link = await linker(sources, layers);
    return (module) => {
      layout = link(module);
      mount(module, stdlib);
      mount(module, native);
      before = new Int32Array(module.HEAPU8.slice().buffer);
    };
  });
  mount(module, await sources.modules());
  pyodide.runPython("import tinkerbook.core.preload");
  const outside = outsideMemory(module);
  await layers?.load(module);
  if (outsideMemory(module) !== outside) {
    throw new Error(`No snapshot: ${outside} became ${outsideMemory(module)}`);
  }
  const whole = (pyodide as unknown as { makeMemorySnapshot(): Bytes }).makeMemorySnapshot();
  const memorySize = module.HEAPU8.length;
  const memory = whole.slice(-memorySize);
  const stretches = changedStretches(before, new Int32Array(memory.buffer));
  const preamble = [...whole.subarray(0, -memorySize)];
  const header = JSON.stringify({ preamble, memorySize, layout, stretches } satisfies Header);
  const blocks = stretches.map((stretch) => memory.subarray(...stretch));
  const parts = [Uint32Array.of(0, new Blob([header]).size), header, ...blocks];
  const snapshot = new Uint8Array(await new Blob(parts).arrayBuffer());
  new DataView(snapshot.buffer).setUint32(0, crc32(module, snapshot.subarray(LENGTH_AT)));
  return snapshot;
}

function open(module: Emscripten, snapshot: Bytes): [Header, Bytes] {
  const numbers = new DataView(snapshot.buffer);
  if (crc32(module, snapshot.subarray(LENGTH_AT)) !== numbers.getUint32(0)) {
    throw new Error("Damaged snapshot");
  }
  const blocksAt = HEADER_AT + numbers.getUint32(LENGTH_AT, true);
  const header = new TextDecoder().decode(snapshot.subarray(HEADER_AT, blocksAt));
  return [JSON.parse(header), snapshot.subarray(blocksAt)];
}

/** Rejects if the snapshot cannot be used. */
export async function restoreSnapshot(
  sources: Sources,
  stored: Promise<Bytes>,
  layers?: Layers,
): Promise<Booted> {
  // Given a promise, Pyodide would delay its set-up, so it gets a buffer that is filled in later.
  const preamble = new Uint8Array(PREAMBLE_ROOM);
  const booted = await launch(sources, { _loadSnapshot: preamble }, async () => {
    const [snapshot, link] = await Promise.all([stored, linker(sources, layers)]);
    return (module) => {
      const [header, blocks] = open(module, snapshot);
      preamble.set(header.preamble);
      // Its second word says where the memory starts: at the very end, since we write that ourselves.
      new Uint32Array(preamble.buffer)[1] = PREAMBLE_ROOM;
      if (link(module) !== header.layout) throw new Error("Unfit snapshot");
      if (header.memorySize > module.HEAPU8.length) module.growMemory(header.memorySize);
      let offset = 0;
      for (const [start, end] of header.stretches) {
        module.HEAPU8.set(blocks.subarray(offset, offset + end - start), start);
        offset += end - start;
      }
      // Emscripten keeps this closure for good, so detach the snapshot's buffer to free its memory.
      structuredClone(snapshot.buffer, { transfer: [snapshot.buffer] });
    };
  });
  await layers?.restore(booted.module);
  return booted;
}
