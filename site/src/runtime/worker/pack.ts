/** A pack is many files in one: the index's length, an index of [path, size], then the bytes. */

import type { Emscripten } from "./pyodide/emscripten";

export type Bytes = Uint8Array<ArrayBuffer>;

/** A pack's files, as [path, content]. */
export function unpack(pack: Bytes): [string, Bytes][] {
  let offset = 4 + new DataView(pack.buffer, pack.byteOffset).getUint32(0, true);
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(pack.subarray(4, offset)));
  return index.map(([path, size]) => {
    offset += size;
    return [path, pack.subarray(offset - size, offset)];
  });
}

/** Write a pack's files into Python's file system. */
export function mount(module: Emscripten, pack: Bytes): void {
  mountFiles(module, unpack(pack));
}

export function mountFiles({ FS }: Emscripten, files: [string, Bytes][]): void {
  let folder = "";
  for (const [path, content] of files) {
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== folder) FS.mkdirTree(parent);
    folder = parent;
    FS.writeFile(path, content, { canOwn: true });
  }
}
