/** A worker's entry: start Python, load the lesson, then answer requests in order. */

import { siteCacheName } from "../../offline/contract";
import { bytesOf, download, RuntimeCache, snapshotName } from "../downloads";
import type { Ask, FromWorker, RuntimeFile, Start } from "../protocol";
import { becomeSpare, type Spare } from "../spare";
import { listenTo } from "../stop-line";
import type { Bytes } from "./pack";
import { downloadLayers, layersIn } from "./packages/layer-downloads";
import { Layers } from "./packages/layers";
import { Progress } from "./progress";
import { boot, type Sources } from "./pyodide/boot";
import type { Glue } from "./pyodide/emscripten";
import { Interpreter } from "./pyodide/interpreter";
import { makeSnapshot, restoreSnapshot } from "./pyodide/snapshot";
import { Rehearsal } from "./rehearsal";
import { sourcesOf } from "./sources";
import { askSupplier, supply } from "./supplier";

/** Inside the fence, Pyodide's script comes joined to this one. */
declare const createPyodideModule: Glue;

const start: Start = JSON.parse(self.name);
const cache = new RuntimeCache(start.base, start.runtime.keptUnder);
const send = (message: FromWorker) => postMessage(message);

class FailedRestore extends Error {}

/** Start from the snapshot if there is one. Resolves to nothing if the worker must be replaced. */
async function startPython(): Promise<Interpreter | undefined> {
  const spare = start.role === "spare" ? becomeSpare() : undefined;
  const progress = new Progress();
  const sources = sourcesOf(start, cache, progress);
  const snapshot = await cache.bestSnapshot(start);
  // Python itself has the network first. A restore needs no modules, and so waits for none.
  const isFirst = start.packages && !snapshot;
  const turn = isFirst ? sources.modules().catch(() => {}) : undefined;
  const layers = downloadLayers(start, snapshot?.name, progress, turn);
  try {
    const python = await openLesson(sources, snapshot?.name, {
      file: (url) => {
        if (url === snapshot?.name) return bytesOf(snapshot.kept);
        const bytes = layers.get(url) ?? download(new URL(url, start.base));
        layers.delete(url);
        return bytes;
      },
      library: getLibrary,
      // On a first visit the library is not on the device yet, and no first move must wait for it.
      isFirstVisit: () => cache.wentOnline,
      spare,
    });
    // No page can end a shared worker, so an endless loop must end itself.
    if (spare) python.heedTimeLimits();
    const from = spare ? "spare" : snapshot ? "snapshot" : cache.gaveLight ? "light" : "normal";
    send({ type: "ready", from, memory: python.memory });
    cache.keepDownloads();
    return python;
  } catch (error) {
    // The spare's page and files may have gone. Let an ordinary worker find out if anything is
    // wrong.
    if (spare) {
      send({ type: "unfit" });
      return undefined;
    }
    if (cache.gaveLight && !(error instanceof FailedRestore)) throw error;
    if (snapshot) {
      await cache.forget((each) => each.startsWith(snapshot.name));
      send({ type: "snapshot-failed" });
      return undefined;
    }
    // If nothing was downloaded then a kept file may be at fault, and Retry must not meet it.
    if (!cache.wentOnline && navigator.onLine) await cache.forget(() => true);
    throw error;
  }
}

/** Start inside the fence, where every file comes from the supplier. */
async function startFenced(): Promise<Interpreter | undefined> {
  const { data: snapshot, ports } = await new Promise<MessageEvent<string | undefined>>((resolve) =>
    self.addEventListener("message", resolve, { once: true }),
  );
  const file = (url: string) => askSupplier(ports[0] as MessagePort, url);
  const once = ({ url }: RuntimeFile) => {
    let bytes: Promise<Bytes> | undefined;
    return () => (bytes ??= file(url));
  };
  const { runtime } = start;
  const sources: Sources = {
    createModule: Promise.resolve(createPyodideModule),
    wasm: once(runtime.wasm),
    stdlib: once(runtime.stdlib),
    native: once(runtime.native),
    modules: once(runtime.modules),
  };
  try {
    const library = once(runtime.library);
    const python = await openLesson(sources, snapshot, { file, library });
    python.isolate();
    send({ type: "ready", from: snapshot ? "snapshot" : "normal", memory: python.memory });
    return python;
  } catch (error) {
    if (!snapshot) throw error;
    send({ type: "snapshot-failed" });
    return undefined;
  }
}

interface LessonFiles {
  file(url: string): Promise<Bytes>;
  library(): Promise<Bytes>;
  isFirstVisit?(): boolean;
  spare?: Spare;
}

async function openLesson(
  sources: Sources,
  snapshot: string | undefined,
  { file, library, isFirstVisit, spare }: LessonFiles,
): Promise<Interpreter> {
  const [layers, restored] = [start.packages?.layers ?? [], layersIn(snapshot, start)];
  const booting = snapshot
    ? restoreSnapshot(sources, file(snapshot), new Layers(layers.slice(0, restored), file)).catch(
        (cause) => {
          throw new FailedRestore(String(cause));
        },
      )
    : boot(sources);
  const laterLayers = new Layers(layers.slice(restored), file);
  if (spare) booting.then(spare.isWaiting, () => {});
  const getPacks = async () => Promise.all(((await spare?.packs) ?? start.packs).map(file));
  const [booted, packs] = await Promise.all([booting, getPacks()]);
  const python = new Interpreter(booted, {
    library,
    data: file,
    onFetching: () => send({ type: "fetching" }),
    onRestart: () => send({ type: "restarted" }),
    onSpoilt: () => send({ type: "spoilt" }),
    onOutput: (text) => send({ type: "output", text }),
  });
  if (start.packages) await python.addPackages(start.packages, laterLayers);
  python.mountLesson(packs);
  const reply = await (start.role === "runner"
    ? python.ask({ op: "open_runner" })
    : python.ask({ op: "open_lab", draw: isFirstVisit?.() ?? false }));
  if ("error" in reply) throw new Error(JSON.stringify(reply.error));
  return python;
}

async function getLibrary(): Promise<Bytes> {
  const library = await cache.get(start.runtime.library);
  cache.keepDownloads();
  return library;
}

/** Save a snapshot, cache the library for offline use, and drop older runtimes. */
async function stockDevice(): Promise<void> {
  if (await cache.available) {
    // Where there is a service worker this is its job: it knows when older tabs have gone.
    if (!(await caches.has(siteCacheName(start.base)))) await cache.forgetAllBut(start.runtime);
    await keepSnapshot();
    // The home page has no lesson, and must leave the network to the one that is chosen.
    if (start.packs.length) await cache.stock(start.runtime.library);
  }
  send({ type: "ready", from: "normal", memory: 0 });
}

async function keepSnapshot(): Promise<void> {
  const { runtime, packages, base } = start;
  const name = snapshotName(runtime, packages);
  if (await cache.kept(name)) return;
  const shared = packages?.layers.slice(0, layersIn(name, start)) ?? [];
  const layers = new Layers(shared, (url) => download(new URL(url, base)));
  const sources = sourcesOf(start, cache, new Progress());
  cache.keep(name, new Response(await makeSnapshot(sources, layers)));
  cache.keepDownloads();
  await cache.settled();
  await cache.forgetOlderSnapshots(runtime);
}

let python: Interpreter | undefined;
const rehearsal = new Rehearsal();

async function begin(): Promise<void> {
  if (start.role === "snapshot" || start.role === "package-snapshot") await stockDevice();
  else if (start.role === "supplier") await supply(start);
  else python = await (start.role === "runner" ? startFenced : startPython)();
  if (start.role !== "lab" && start.role !== "spare") return;
  rehearsal.run((turn) => inTurn(() => python?.ask({ op: "rehearse", turn })));
}

async function answer({ request, timeLimit, stopLine }: Ask): Promise<void> {
  if (!python) return;
  const isStopped = stopLine && listenTo(stopLine, () => send({ type: "listening" }));
  const reply = await python.ask(request, timeLimit, isStopped);
  // Emscripten turns a trap in a library's set-up into an ordinary error.
  if (cache.gaveLight && "error" in reply) return giveWayToTheWhole();
  send({ type: "reply", reply, memory: python.memory, settled: python.settled });
}

async function giveWayToTheWhole(): Promise<void> {
  await cache.forgetLightHalves(start.runtime);
  send({ type: "unfit" });
}

async function fail(error: Error): Promise<void> {
  // A function that the light half lacks is a trap, which can surface as almost any error.
  if (cache.gaveLight) await giveWayToTheWhole();
  else send({ type: "failed", reason: String(error?.message ?? error) });
}

let queue: Promise<unknown> = begin().catch(fail);
const inTurn = (work: () => unknown) => (queue = queue.then(work).catch(fail));

self.onmessage = ({ data, ports }: MessageEvent<Ask>) => {
  if (ports.length) return; // This one is for startFenced.
  rehearsal.giveWay();
  inTurn(() => answer(data));
};
