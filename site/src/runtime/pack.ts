/** A pack is many files in one: the index's length, an index of [path, size], then the bytes. */

import type { Emscripten } from "./emscripten";

export type Bytes = Uint8Array<ArrayBuffer>;

/** Write a pack's files into Python's file system, and return their paths in order. */
export function mount({ FS }: Emscripten, pack: Bytes): string[] {
  let offset = 4 + new DataView(pack.buffer, pack.byteOffset).getUint32(0, true);
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(pack.subarray(4, offset)));
  let folder = "";
  return index.map(([path, size]) => {
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== folder) FS.mkdirTree(parent);
    folder = parent;
    FS.writeFile(path, pack.subarray(offset, offset + size), { canOwn: true });
    offset += size;
    return path;
  });
}
