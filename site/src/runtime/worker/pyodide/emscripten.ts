/** The parts of Pyodide's Emscripten module that we use. */

export interface FileNode {
  name: string;
  parent: FileNode;
  /** A folder's entries. */
  contents: Record<string, FileNode>;
  usedBytes?: number;
  stream_ops: object;
}

export interface Stream {
  node: FileNode;
  flags: number;
  position: number;
}

export interface Emscripten {
  HEAPU8: Uint8Array<ArrayBuffer>;
  FS: {
    mkdir(path: string): void;
    mkdirTree(path: string): void;
    writeFile(path: string, data: Uint8Array | string, options?: { canOwn: boolean }): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    readdir(path: string): string[];
    lstat(path: string): { mode: number };
    isDir(mode: number): boolean;
    analyzePath(path: string): { exists: boolean };
    lookupPath(path: string): { node: FileNode };
    symlink(target: string, link: string): void;
    unlink(path: string): void;
    rmdir(path: string): void;
    chdir(path: string): void;
    cwd(): string;
    getPath(node: FileNode): string;
    hashAddNode(node: FileNode): void;
    destroyNode(node: FileNode): void;
    streams: (Stream | null)[];
    ErrnoError: new (errno: number) => object;
  };
  MEMFS: {
    createNode(...details: unknown[]): FileNode;
    ops_table: Record<"dir" | "file" | "link" | "chrdev", { node: object; stream: object }>;
  };
  PIPEFS: object;
  SOCKFS: object;
  /** The linker's pointer to each symbol, by name. */
  GOT: Record<string, WebAssembly.Global>;
  LDSO: { loadedLibsByName: Record<string, object> };
  wasmTable: WebAssembly.Table;
  /** The exports of libraries that `dlopen` need not load, by path. */
  preloadedWasm: Record<string, object>;
  loadWebAssemblyModule(code: WebAssembly.Module, how: object, path: string, scope: object): object;
  addFunction(exported: unknown): number;
  addRunDependency(name: string): void;
  removeRunDependency(name: string): void;
  stackSave(): number;
  stackAlloc(size: number): number;
  stackRestore(pointer: number): void;
  stringToUTF8OnStack(text: string): number;
  growMemory(size: number): void;
  _crc32(sum: number, bytes: number, length: number): number;
  _sbrk(growth: number): number;
  _dump_traceback(): void;
  _dlopen(path: number, flags: number): number;
  _PyRun_SimpleString(code: number): number;
}

export interface Settings {
  instantiateWasm(imports: WebAssembly.Imports, done: unknown): void;
  preRun: ((module: Emscripten) => void)[];
  linkOnDemand?(this: Emscripten, symbols: WebAssembly.Exports): void;
  onRuntimeInitialized?(this: Emscripten): void;
}

export type CreateModule = (settings: Settings) => Promise<Emscripten>;

/** What Pyodide's script exports, with the addition that loader.ts makes. */
export type Glue = CreateModule & { loadPyodide: typeof import("pyodide").loadPyodide };

const CHUNK_BYTES = 65_536;

/** Call a C function that takes a string. */
export function withText<T>(module: Emscripten, text: string, call: (pointer: number) => T): T {
  const stack = module.stackSave();
  try {
    return call(module.stringToUTF8OnStack(text));
  } finally {
    module.stackRestore(stack);
  }
}

/** zlib's checksum, which takes a third of the time of the browser's SHA-256. */
export function crc32(module: Emscripten, bytes: Uint8Array): number {
  const stack = module.stackSave();
  const room = module.stackAlloc(CHUNK_BYTES);
  let sum = 0;
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    const chunk = bytes.subarray(start, start + CHUNK_BYTES);
    module.HEAPU8.set(chunk, room);
    sum = module._crc32(sum, room, chunk.length);
  }
  module.stackRestore(stack);
  return sum >>> 0;
}

export function emptyFolder(module: Emscripten, folder: string): void {
  const { FS } = module;
  FS.mkdirTree(folder);
  for (const name of FS.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.lstat(path).mode)) {
      emptyFolder(module, path);
      FS.rmdir(path);
    } else FS.unlink(path);
  }
}
