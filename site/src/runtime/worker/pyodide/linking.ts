/** Patch Emscripten's dynamic linker to skip the work that a lesson never needs. */

import { type Bytes, unpack } from "../pack";
import { type Emscripten, withText } from "./emscripten";

export type Library = [path: string, code: WebAssembly.Module];

const RTLD_NOW = 2;

const pointer = (address = 0) => new WebAssembly.Global({ value: "i32", mutable: true }, address);

/**
 * Emscripten would give each of the interpreter's 8,500 symbols a pointer and a property as it starts.
 * Here each is made when it is asked for. The build points Pyodide's script at this (see glue.py).
 */
export function linkOnDemand(this: Emscripten, symbols: WebAssembly.Exports): void {
  const link = (_: object, name: string) => {
    const symbol = symbols[name];
    if (typeof symbol === "function") this.GOT[name] = pointer(this.addFunction(symbol));
    else if (symbol instanceof WebAssembly.Global) this.GOT[name] = pointer(symbol.value);
    else return undefined;
    return this.GOT[name];
  };
  Object.setPrototypeOf(this.GOT, Object.create(new Proxy({}, { get: link })));
  const find = (_: object, name: string | symbol) => {
    const symbol = typeof name === "string" && name[0] === "_" ? symbols[name.slice(1)] : undefined;
    return symbol instanceof WebAssembly.Global ? symbol.value : symbol;
  };
  Object.setPrototypeOf(this, new Proxy({}, { get: find }));
}

/** A pointer to a WebGL function costs a compiled adapter, and Python has no canvas to use it on. */
export function withoutWebGl(imports: WebAssembly.Imports): WebAssembly.Imports {
  const nothing = pointer();
  const pointers = new Proxy(imports["GOT.func"] ?? {}, {
    get: (all, name: string) => (name.startsWith("emscripten_gl") ? nothing : all[name]),
  });
  return { ...imports, "GOT.func": pointers };
}

/** Emscripten rescans its pointers for each library, so hide finished ones in their prototype. */
function settle(pointers: Emscripten["GOT"]): void {
  const settled = Object.getPrototypeOf(pointers);
  for (const name of Object.keys(pointers)) {
    settled[name] = pointers[name];
    delete pointers[name];
  }
}

/** Compile libraries on other threads. `dlopen` would compile them on this one. */
export function compileLibraries(pack: Bytes): Promise<Library[]> {
  return Promise.all(
    unpack(pack).map(async ([path, bytes]) => [path, await WebAssembly.compile(bytes)] as Library),
  );
}

/** Returns their handles. Their files must not be mounted yet, or `dlopen` copies them in vain. */
export function openLibraries(module: Emscripten, libraries: Library[]): number[] {
  return libraries.map(([path, code]) => {
    const exports = module.loadWebAssemblyModule(code, { nodelete: true }, path, {});
    module.preloadedWasm[path] = exports;
    // Add each PyInit_ pointer now. If two libraries share the name, the second would otherwise get
    // its pointer too late for a snapshot.
    for (const [name, each] of Object.entries(exports)) {
      if (name.startsWith("PyInit_")) module.addFunction(each);
    }
    settle(module.GOT);
    const handle = withText(module, path, (name) => module._dlopen(name, RTLD_NOW));
    if (!handle) throw new Error(`Could not open ${path}`);
    return handle;
  });
}

/**
 * A package's library may call Python as it sets itself up, but a snapshot must open it before Python
 * starts. So the set-up of what `open` opens is added to `setUps` instead. A restore never runs it.
 */
export function puttingOffSetUp<T>(setUps: (() => void)[], open: () => T): T {
  const { Instance } = WebAssembly;
  WebAssembly.Instance = class {
    exports: WebAssembly.Exports;
    constructor(code: WebAssembly.Module, imports?: WebAssembly.Imports) {
      const { __wasm_call_ctors: setUp, ...exports } = new Instance(code, imports).exports;
      if (setUp) setUps.push(setUp as () => void);
      this.exports = exports;
    }
  };
  try {
    return open();
  } finally {
    WebAssembly.Instance = Instance;
  }
}
