/** The build's Python and KaTeX: one JSON line in, one JSON line out. */

import { hash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { zstdDecompressSync } from "node:zlib";
import type { RequestTo } from "../runtime/operations";
import type { Packages } from "../runtime/protocol";
import { Layers } from "../runtime/worker/packages/layers";
import type { Sources } from "../runtime/worker/pyodide/boot";
import { Interpreter } from "../runtime/worker/pyodide/interpreter";
import { makeSnapshot, restoreSnapshot } from "../runtime/worker/pyodide/snapshot";
import { type Formula, typeset } from "./maths";
import "./failure";

type Command =
  | { do: "typeset"; formulas: Formula[]; colours: string[] }
  | { do: "mount"; packs: string[]; packages: Packages | null }
  | { do: "ask"; request: RequestTo; timeLimit: number };

const [pyodideFolder = "", packFolder = "", cacheFolder = ""] = process.argv.slice(2);
const read = (path: string) => new Uint8Array(readFileSync(path));
const unzip = (zipped: Uint8Array) => new Uint8Array(zstdDecompressSync(zipped));
const pack = (name: string) => async () => unzip(read(join(packFolder, `${name}.pack`)));

/** The user's cache has each file that the site would serve. */
async function fromCache(address: string) {
  const [, ...path] = address.split("/");
  if (path[0]?.startsWith("pack-")) return unzip(read(join(cacheFolder, ...path)));
  return read(join(cacheFolder, `data-${basename(address)}`, "content"));
}

const loadedLayers = new Set<string>();
let output = "";

async function startPython(): Promise<Interpreter> {
  const glue = pathToFileURL(join(packFolder, "pyodide.mjs")).href;
  const sources: Sources = {
    createModule: import(glue).then((module) => module.default),
    wasm: pyodideFolder,
    stdlib: pack("stdlib"),
    native: pack("native"),
    modules: pack("modules"),
  };
  // A snapshot is good only for the Node and the code that made it.
  const maker = hash("sha256", process.version + readFileSync(import.meta.filename, "utf8"));
  const snapshot = join(packFolder, `snapshot-${maker.slice(0, 16)}`);
  if (!existsSync(snapshot)) {
    writeFileSync(`${snapshot}.${process.pid}`, await makeSnapshot(sources));
    renameSync(`${snapshot}.${process.pid}`, snapshot);
  }
  const started = new Interpreter(await restoreSnapshot(sources, Promise.resolve(read(snapshot))), {
    library: pack("library"),
    data: fromCache,
    onRestart: () => (output = ""),
    onOutput: (text) => (output += text),
  });
  started.isolate();
  return started;
}

const python = await startPython();

async function obey(command: Command): Promise<unknown> {
  if (command.do === "typeset")
    return command.formulas.map((each) => typeset(each, command.colours));
  if (command.do === "ask") {
    output = "";
    return { reply: await python.ask(command.request, command.timeLimit), output };
  }
  if (command.packages) {
    const fresh = command.packages.layers.filter((each) => !loadedLayers.has(JSON.stringify(each)));
    for (const layer of fresh) loadedLayers.add(JSON.stringify(layer));
    await python.addPackages(command.packages, new Layers(fresh, fromCache));
  }
  python.mountLesson(command.packs.map((text) => unzip(Buffer.from(text, "base64"))));
  return null;
}

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(await obey(JSON.parse(line)))}\n`);
}
process.exit();
