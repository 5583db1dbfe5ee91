/** Start Pyodide from our own packs, in a worker or under Node. */

import type { PyodideAPI } from "pyodide";
import { type Bytes, mount } from "../pack";
import { watchingBridge } from "./bridge";
import type { CreateModule, Emscripten, Glue } from "./emscripten";
import { linkOnDemand, withoutWebGl } from "./linking";

export interface Sources {
  createModule: Promise<Glue>;
  /** The interpreter: a download, or under Node the folder that holds it. */
  wasm: (() => Promise<Bytes>) | string;
  stdlib(): Promise<Bytes>;
  native(): Promise<Bytes>;
  modules(): Promise<Bytes>;
}

export interface Booted {
  pyodide: PyodideAPI;
  module: Emscripten;
}

/** The bundler fills this in from Pyodide's lock file. */
declare const PYODIDE_INFO: { python: string };

const LIB = `/lib/python${PYODIDE_INFO.python.split(".", 2).join(".")}`;
const NOWHERE = "tinkerbook://runtime/";
const PREPARATION = "tinkerbook";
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
    const giveBack = takeOverDownloads(wasm, reject);
    const prepared = prepare();
    Promise.all([sources.createModule, prepared]).catch(reject);

    let module: Emscripten;
    const createPyodideModule: CreateModule = async (settings) => {
      const { instantiateWasm } = settings;
      let beforePython: Awaited<typeof prepared>;
      settings.instantiateWasm = (imports, done) =>
        instantiateWasm(watchingBridge(withoutWebGl(imports)), done);
      // The last hook cannot wait, so this one holds Python back until all is there.
      settings.preRun.push((waiting) => {
        waiting.addRunDependency(PREPARATION);
        const proceed = (step: typeof beforePython) => {
          beforePython = step;
          waiting.removeRunDependency(PREPARATION);
        };
        prepared.then(proceed).catch(reject);
      });
      settings.linkOnDemand = linkOnDemand;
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
    const config = {
      indexURL: typeof wasm === "string" ? wasm : NOWHERE,
      stdLibURL: `${NOWHERE}stdlib.zip`,
      lockFileContents: { info: PYODIDE_INFO, packages: {} },
      packageBaseUrl: NOWHERE,
      // These strings are laid out in memory, so a snapshot needs them the same everywhere. With
      // a fixed hash seed, the same code also gives the same page and the same verdict.
      _sysExecutable: "python",
      env: { LANG: "C.UTF-8", PYTHONHASHSEED: "0", PYTHONPATH: LIB },
      createPyodideModule,
      ...options,
    };
    sources.createModule
      .then((glue) => glue.loadPyodide(config as never))
      .then((pyodide) => resolve({ pyodide, module }), reject)
      .finally(giveBack);
  });
}

/**
 * Pyodide fetches its wasm and standard library itself, by fixed names, and never settles if the
 * wasm fails. Here the wasm compiles at once, beside the other downloads, and a failure is told.
 */
function takeOverDownloads(wasm: Sources["wasm"], fail: (error: unknown) => void): () => void {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = async (url, init) =>
    String(url).startsWith(NOWHERE) ? new Response(EMPTY_ZIP) : fetch(url, init);
  if (typeof wasm !== "string") {
    const compiled = wasm().then(WebAssembly.compile);
    compiled.catch(fail);
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instantiated = compiled.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      instantiated.catch(fail);
      return instantiated;
    };
  }
  return () => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}
