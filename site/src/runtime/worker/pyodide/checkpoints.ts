/** Save the memory and files that each cell left, so that the next need not run it again. */

import type { Bytes } from "../pack";
import type { Emscripten } from "./emscripten";
import type { Leavings } from "./run-files";

interface Checkpoint {
  /** The parts of the heap that differ from the clean one, by where each starts. */
  pages: Map<number, Bytes>;
  files: Leavings;
}

const PAGE_BYTES = 16_384;
// Past this size the earliest are dropped. The newest always stays, or the next cell couldn't run.
const MOST_BYTES = 128 * 2 ** 20;

export class Checkpoints {
  #module: Emscripten;
  /** From the top of the page, each cell that has run, with what it left if that is still kept. */
  #cells: { code: string; left?: Checkpoint }[] = [];

  constructor(module: Emscripten) {
    this.#module = module;
  }

  /** Whether the cell under these can run now. */
  reach(above: string[]): boolean {
    const isSame = above.every((code, place) => this.#cells[place]?.code === code);
    return isSame && (!above.length || Boolean(this.#cells[above.length - 1]?.left));
  }

  /** Turn the clean heap into the one that `count` cells left. Those below them are forgotten. */
  resume(count: number): Leavings | undefined {
    this.#cells.length = count;
    const left = this.#cells.at(-1)?.left;
    for (const [start, page] of left?.pages ?? []) this.#module.HEAPU8.set(page, start);
    return left?.files;
  }

  /** The next cell has run. A page that it did not change is shared with the cell above. */
  add(code: string, clean: Bytes, files: Leavings): void {
    const { HEAPU8: heap } = this.#module;
    const above = this.#cells.at(-1)?.left?.pages;
    const pages = new Map<number, Bytes>();
    const inUse = this.#module._sbrk(0);
    for (let start = 0; start < inUse; start += PAGE_BYTES) {
      const page = heap.subarray(start, start + PAGE_BYTES);
      const inherited = above?.get(start);
      const before = inherited ?? clean.subarray(start, start + PAGE_BYTES);
      const kept = areEqual(page, before) ? inherited : page.slice();
      if (kept) pages.set(start, kept);
    }
    this.#cells.push({ code, left: { pages, files } });
    this.#keepWithinLimit();
  }

  clear(): void {
    this.#cells = [];
  }

  #keepWithinLimit(): void {
    const counted = new Set<Bytes>();
    let fileBytes = 0;
    let newest: number | undefined;
    for (const cell of [...this.#cells].reverse()) {
      for (const page of cell.left?.pages.values() ?? []) counted.add(page);
      fileBytes += cell.left?.files.bytes ?? 0;
      const bytes = counted.size * PAGE_BYTES + fileBytes;
      newest ??= bytes;
      if (bytes - newest > MOST_BYTES) cell.left = undefined;
    }
  }
}

function areEqual(first: Bytes, second: Bytes): boolean {
  if (first.length !== second.length) return false;
  const a = new Int32Array(first.buffer, first.byteOffset, first.length / 4);
  const b = new Int32Array(second.buffer, second.byteOffset, second.length / 4);
  for (let place = 0; place < a.length; place++) if (a[place] !== b[place]) return false;
  return true;
}
