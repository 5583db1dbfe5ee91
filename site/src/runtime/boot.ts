/** Start Pyodide from our own packs, in a worker or under Node. */

import { loadPyodide, type PyodideAPI } from "pyodide";
import type { CreateModule, Emscripten } from "./emscripten";
import { type Bytes, mount } from "./pack";

export interface Sources {
  createModule: Promise<CreateModule>;
  /** The interpreter: a download, or under Node the folder that holds it. */
  wasm: (() => Promise<Response>) | string;
  stdlib(): Promise<Bytes>;
  native(): Promise<Bytes>;
  modules(): Promise<Bytes>;
}

export interface Booted {
  pyodide: PyodideAPI;
  module: Emscripten;
}

const NOWHERE = "tinkerbook://runtime/";
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Array(18).fill(0)]);

/** Python starts while NumPy is still downloading. */
export async function boot(sources: Sources): Promise<Booted> {
  const numpy = Promise.all([sources.native(), sources.modules()]);
  const launched = launch(sources, {}, async () => {
    const stdlib = await sources.stdlib();
    return (module) => mount(module, stdlib);
  });
  const [booted, packs] = await Promise.all([launched, numpy]);
  for (const pack of packs) mount(booted.module, pack);
  return booted;
}

/** `prepare` yields a step that runs once the wasm is live and before Python starts. */
export function launch(
  sources: Sources,
  options: object,
  prepare: () => Promise<(module: Emscripten) => unknown>,
): Promise<Booted> {
  return new Promise((resolve, reject) => {
    const { wasm } = sources;
    const realFetch = globalThis.fetch;
    // Pyodide fetches these two itself, by fixed names, and never settles if the wasm fails.
    globalThis.fetch = async (url, init) => {
      if (!String(url).startsWith(NOWHERE)) return realFetch(url, init);
      if (typeof wasm === "string" || String(url).endsWith(".zip")) return new Response(EMPTY_ZIP);
      const response = wasm();
      response.catch(reject);
      return response;
    };
    const realInstantiate = WebAssembly.instantiateStreaming;
    const prepared = prepare();
    prepared.catch(reject);
    let beforePython: Awaited<typeof prepared>;
    // The hook below cannot wait, so the wasm is held back until the hook has what it needs.
    WebAssembly.instantiateStreaming = (source, imports) => {
      const both = Promise.all([realInstantiate(source, imports), prepared]);
      both.catch(reject);
      return both.then(([instance]) => instance);
    };
    prepared.then((step) => (beforePython = step), reject);

    let module: Emscripten;
    const createPyodideModule: CreateModule = async (settings) => {
      if (typeof wasm === "string") await prepared;
      settings.onRuntimeInitialized = function () {
        module = this;
        try {
          beforePython(this);
        } catch (error) {
          reject(error);
        }
      };
      return (await sources.createModule)(settings);
    };
    const info = { abi_version: "2026_0", arch: "wasm32", platform: "emscripten", python: "3.14" };
    loadPyodide({
      indexURL: typeof wasm === "string" ? wasm : NOWHERE,
      stdLibURL: `${NOWHERE}stdlib.zip`,
      lockFileContents: { info, packages: {} },
      packageBaseUrl: NOWHERE,
      // Sets iterate in one order, so the same code gives the same page and the same verdict.
      env: { PYTHONHASHSEED: "0", PYTHONPATH: "/lib/python3.14" },
      createPyodideModule,
      ...options,
    } as never)
      .then((pyodide) => resolve({ pyodide, module }), reject)
      .finally(() => {
        globalThis.fetch = realFetch;
        WebAssembly.instantiateStreaming = realInstantiate;
      });
  });
}
