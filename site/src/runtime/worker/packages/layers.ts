/** A lesson's packages, loaded a layer at a time so that one is imported while the next arrives. */

import type { Layer } from "../../protocol";
import { type Bytes, mount, mountFiles, unpack } from "../pack";
import { type Emscripten, withText } from "../pyodide/emscripten";
import { type Library, openLibraries, puttingOffSetUp } from "../pyodide/linking";

const EXTENSION = /\.(cpython-[^/]+|abi3)\.so$/;
const WARM_UP = `__import__("sys").path_importer_cache.clear()
__import__("tinkerbook.package_support.loading").package_support.loading.warm_up()`;

interface Unpacked {
  files: [string, Bytes][];
  /** Python's extension modules. What those need in turn, the linker finds among the files. */
  extensions: Library[];
  /** The files that the linker looks for. */
  libraries: [string, Bytes][];
}

export class Layers {
  #get: (url: string) => Promise<Bytes>;
  #layers: { kept: Promise<Unpacked>; code: string }[];
  #setUps: (() => void)[] = [];

  /** The libraries start compiling at once, on other threads. */
  constructor(layers: Layer[], get: (url: string) => Promise<Bytes>) {
    this.#get = get;
    this.#layers = layers.map((layer) => {
      const kept = get(layer.kept.url).then(compile);
      kept.catch(() => {}); // The error is raised later, where `kept` is awaited.
      return { kept, code: layer.code.url };
    });
  }

  /** For a snapshot, whose libraries are all opened before Python starts. That gives their handles. */
  async linker(): Promise<(module: Emscripten) => number[]> {
    const all = await Promise.all(this.#layers.map(({ kept }) => kept));
    return (module) =>
      puttingOffSetUp(this.#setUps, () => all.flatMap((each) => open(module, each)));
  }

  /** Import every layer's modules into a running Python. */
  async load(module: Emscripten): Promise<void> {
    for (const setUp of this.#setUps.splice(0)) setUp();
    for (const layer of this.#layers.splice(0)) {
      const kept = await layer.kept;
      mountFiles(module, kept.files);
      open(module, kept);
      mount(module, await this.#get(layer.code));
      if (withText(module, WARM_UP, module._PyRun_SimpleString)) {
        throw new Error("The lesson's packages could not be imported");
      }
    }
  }

  /** A restored snapshot has imported everything, and lacks only the files. */
  async restore(module: Emscripten): Promise<void> {
    for (const { kept } of this.#layers.splice(0)) mountFiles(module, (await kept).files);
  }
}

function open(module: Emscripten, { libraries, extensions }: Unpacked): number[] {
  mountFiles(module, libraries);
  const unopened = extensions.filter(([path]) => !(path in module.LDSO.loadedLibsByName));
  return openLibraries(module, unopened);
}

async function compile(pack: Bytes): Promise<Unpacked> {
  const compiling: Promise<Library>[] = [];
  const libraries: [string, Bytes][] = [];
  const files = unpack(pack).map(([path, bytes]): [string, Bytes] => {
    const isLibrary = String.fromCharCode(...bytes.subarray(0, 4)) === "\0asm";
    const isExtension = isLibrary && EXTENSION.test(path);
    if (isExtension) compiling.push(WebAssembly.compile(bytes).then((code) => [path, code]));
    // Python must find a file for an extension, but one that is compiled needs no content. The rest
    // is copied out, so that the pack can be freed.
    const content = isExtension ? new Uint8Array() : bytes.slice();
    if (isLibrary) libraries.push([path, content]);
    return [path, content];
  });
  return { files, libraries, extensions: await Promise.all(compiling) };
}
