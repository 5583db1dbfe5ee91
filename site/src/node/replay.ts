/** For `python build.py upgrade`: start Python as a page does, and replay visits to lessons. */

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { zstdDecompressSync } from "node:zlib";
import type { RequestTo } from "../runtime/operations";
import { boot, type Sources } from "../runtime/worker/pyodide/boot";
import type { Glue } from "../runtime/worker/pyodide/emscripten";
import { Interpreter } from "../runtime/worker/pyodide/interpreter";
import { makeSnapshot, restoreSnapshot } from "../runtime/worker/pyodide/snapshot";
import "./failure";

/** tools/upgrade/replay.py describes these two. */
interface Visit {
  name: string;
  start: "first" | "return" | "runner";
  pack: string;
  requests: RequestTo[];
}

interface Plan {
  folder: string;
  packs: string;
  cache: string;
  visits: Visit[];
  noteLoads: { name: string; below: number } | null;
}

const TIME_LIMIT_SECONDS = 120;

const plan: Plan = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8"));
const read = (...path: string[]) => new Uint8Array(readFileSync(join(...path)));
const unzip = (zipped: Uint8Array) => new Uint8Array(zstdDecompressSync(zipped));
const pack = (folder: string, name: string) => async () => unzip(read(folder, `${name}.pack`));

/** The addresses that each load instruction has used. */
const loads = new Map<number, Set<number>>();

function notingLoads(glue: Glue, { name, below }: NonNullable<Plan["noteLoads"]>): Glue {
  const note = (address: number, load: number) => {
    if (address < below) loads.set(load, (loads.get(load) ?? new Set<number>()).add(address));
    return address;
  };
  const create = (settings: Parameters<Glue>[0]) => {
    const { instantiateWasm } = settings;
    settings.instantiateWasm = (imports, done) =>
      instantiateWasm({ ...imports, env: { ...imports.env, [name]: note } }, done);
    return glue(settings);
  };
  return Object.assign(create, glue);
}

const glue: Glue = (await import(pathToFileURL(join(plan.packs, "pyodide.mjs")).href)).default;
const sources: Sources = {
  createModule: Promise.resolve(plan.noteLoads ? notingLoads(glue, plan.noteLoads) : glue),
  wasm: plan.folder,
  stdlib: pack(plan.packs, "stdlib"),
  native: pack(plan.folder, "native"),
  modules: pack(plan.packs, "modules"),
};
let snapshot: ReturnType<typeof makeSnapshot> | undefined;

function restore() {
  snapshot ??= makeSnapshot(sources);
  // A restore uses up the bytes that it is given.
  const copy = snapshot.then((bytes) => bytes.slice());
  return restoreSnapshot(sources, copy);
}

async function replay({ start, pack: lesson, requests }: Visit): Promise<object[]> {
  const booted = await (start === "first" ? boot(sources) : restore());
  let output = "";
  const python = new Interpreter(booted, {
    library: pack(plan.packs, "library"),
    data: async (address) => read(plan.cache, `data-${basename(address)}`, "content"),
    onRestart: () => (output = ""),
    onOutput: (text) => (output += text),
  });
  python.mountLesson([unzip(Buffer.from(lesson, "base64"))]);
  const sessions = new Map<string, object>();
  const replies = [];
  for (const request of requests) {
    output = "";
    if (request.op === "lab") request.session = sessions.get(request.lab);
    const reply = await python.ask(request, TIME_LIMIT_SECONDS);
    if (request.op === "lab" && "session" in reply) sessions.set(request.lab, reply.session);
    if (request.op === "open_runner") python.isolate();
    const failure = "error" in reply || "crash" in reply ? reply : undefined;
    replies.push({ failure, output, status: "status" in reply ? reply.status : undefined });
  }
  return replies;
}

const outcomes = [];
for (const visit of plan.visits) {
  outcomes.push(await replay(visit).catch((error) => [{ failure: String(error), output: "" }]));
}
const addresses = Object.fromEntries([...loads].map(([load, used]) => [load, [...used]]));
// V8 has the standard output, for its trace.
writeFileSync(join(plan.folder, "result.json"), JSON.stringify({ outcomes, addresses }));
process.exit();
