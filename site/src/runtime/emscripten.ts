/** The parts of Pyodide's Emscripten module that we use. */

export interface Emscripten {
  HEAPU8: Uint8Array<ArrayBuffer>;
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, data: Uint8Array | string, options?: { canOwn: boolean }): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    readdir(path: string): string[];
    lstat(path: string): { mode: number };
    isDir(mode: number): boolean;
    unlink(path: string): void;
    rmdir(path: string): void;
    chdir(path: string): void;
    close(stream: unknown): void;
    streams: unknown[];
  };
  stackSave(): number;
  stackRestore(pointer: number): void;
  stringToUTF8OnStack(text: string): number;
  growMemory(size: number): void;
  _dlopen(path: number, flags: number): number;
  _PyRun_SimpleString(code: number): number;
}

export interface Settings {
  instantiateWasm(imports: WebAssembly.Imports, done: unknown): void;
  onRuntimeInitialized?(this: Emscripten): void;
}

export type CreateModule = (settings: Settings) => Promise<Emscripten>;

/** Call a C function that takes a string. */
export function withText<T>(module: Emscripten, text: string, call: (pointer: number) => T): T {
  const stack = module.stackSave();
  try {
    return call(module.stringToUTF8OnStack(text));
  } finally {
    module.stackRestore(stack);
  }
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
