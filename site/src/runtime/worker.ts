/** A worker's entry: start Python, load the lesson, then answer requests in order. */

import { siteCacheName } from "../offline/contract";
import { type Booted, boot, type Sources } from "./boot";
import { bytesOf, download, RuntimeStore, snapshotName } from "./downloads";
import { Interpreter } from "./interpreter";
import type { Bytes } from "./pack";
import type { Ask, FromWorker, RuntimeFile, Start } from "./protocol";
import { Rehearsal } from "./rehearsal";
import { makeSnapshot, restoreSnapshot } from "./snapshot";
import { listenTo } from "./stop-line";

// NumPy waits for all but this many bytes of the interpreter, so Python starts during its download.
const NUMPY_HEAD_START = 200_000;

const send = (message: FromWorker) => postMessage(message);

function sourcesOf({ runtime, base }: Start, store: RuntimeStore): Sources {
  const { wasm, stdlib, native, modules } = runtime;
  const total = wasm.size + stdlib.size + native.size + modules.size;
  let loaded = 0;
  let reported = 0;
  let startNumpy: () => void;
  const numpyTurn = new Promise<void>((resolve) => (startNumpy = resolve));
  const get = (file: RuntimeFile) => {
    let left = file.size;
    return store.get(file, (count) => {
      left -= count;
      loaded += count;
      if (file === wasm && left < NUMPY_HEAD_START) startNumpy();
      if (loaded - reported < total / 50) return;
      reported = loaded;
      send({ type: "progress", fraction: loaded / total });
    });
  };
  const pack = (file: RuntimeFile, turn?: Promise<void>) => {
    let bytes: Promise<Bytes> | undefined;
    return () => (bytes ??= Promise.resolve(turn).then(() => get(file)));
  };
  return {
    createModule: import(new URL(runtime.glue, base).href).then((glue) => glue.default),
    wasm: () => get(wasm),
    stdlib: pack(stdlib),
    native: pack(native, numpyTurn),
    modules: pack(modules, numpyTurn),
  };
}

/** Start from the snapshot if there is one. Resolves to nothing if the worker must be replaced. */
async function startPython(start: Start): Promise<Interpreter | undefined> {
  const store = new RuntimeStore(start.base);
  const sources = sourcesOf(start, store);
  const name = snapshotName(start.runtime);
  const snapshot = start.withoutSnapshot ? undefined : await store.kept(name);
  try {
    const booting = snapshot ? restoreSnapshot(sources, bytesOf(snapshot)) : boot(sources);
    const python = await openLesson(start, store, booting);
    send({ type: "ready", restored: Boolean(snapshot) });
    store.keepDownloads();
    return python;
  } catch (error) {
    if (snapshot) {
      await store.forget((each) => each === name);
      send({ type: "snapshot-failed" });
      return undefined;
    }
    // If nothing was downloaded then a kept file may be at fault, and Retry must not meet it.
    if (!store.wentOnline && navigator.onLine) await store.forget(() => true);
    throw error;
  }
}

async function openLesson(
  start: Start,
  store: RuntimeStore,
  booting: Promise<Booted>,
): Promise<Interpreter> {
  const fetchFile = (url: string) => download(new URL(url, start.base));
  const [booted, packs] = await Promise.all([booting, Promise.all(start.packs.map(fetchFile))]);
  const python = new Interpreter(booted, {
    library: () => libraryFrom(store, start),
    wheels: () =>
      Promise.all(
        start.wheels.map(async (url) => [url.split("/").at(-1) ?? "", await fetchFile(url)]),
      ),
    onFetching: () => send({ type: "fetching" }),
    onRestart: () => send({ type: "restarted" }),
    onOutput: (text) => send({ type: "output", text }),
  });
  python.mountLesson(packs);
  // On a first visit the library is not on the device yet, and no first move must wait for it.
  const request = { op: "open", role: start.role, draw: store.wentOnline };
  const { error } = (await python.ask(request)) as { error?: object };
  if (error) throw new Error(JSON.stringify(error));
  if (start.role === "runner") python.isolate();
  return python;
}

async function libraryFrom(store: RuntimeStore, start: Start): Promise<Bytes> {
  const library = await store.get(start.runtime.library);
  store.keepDownloads();
  return library;
}

/** Make the next visit fast and the library available offline, and drop older runtimes. */
async function stockDevice(start: Start): Promise<void> {
  const store = new RuntimeStore(start.base);
  if (await store.available) {
    // Where there is a service worker this is its job: it knows when older tabs have gone.
    if (!(await caches.has(siteCacheName(start.base)))) await store.forgetAllBut(start.runtime);
    if (!(await store.kept(snapshotName(start.runtime)))) {
      store.keep(
        snapshotName(start.runtime),
        new Response(await makeSnapshot(sourcesOf(start, store))),
      );
      await store.settled();
    }
    await store.stock(start.runtime.library);
    store.keepDownloads();
    await store.settled();
  }
  send({ type: "ready", restored: false });
}

let python: Interpreter | undefined;
const rehearsal = new Rehearsal();

async function begin(start: Start): Promise<void> {
  if (start.role === "snapshot") await stockDevice(start);
  else python = await startPython(start);
  if (start.role !== "lab") return;
  rehearsal.run((turn) => inTurn(() => python?.ask({ op: "rehearse", turn })));
}

async function answer({ request, timeLimit, stopLine }: Ask): Promise<void> {
  if (!python) return;
  const isStopped = stopLine && listenTo(stopLine, () => send({ type: "listening" }));
  const reply = await python.ask(request, timeLimit, isStopped);
  send({ type: "reply", reply, memory: python.memory });
}

const fail = (error: Error) => send({ type: "failed", reason: String(error?.message ?? error) });
let queue: Promise<unknown> = begin(JSON.parse(self.name)).catch(fail);
const inTurn = (work: () => unknown) => (queue = queue.then(work).catch(fail));

self.onmessage = ({ data }: MessageEvent<Ask>) => {
  rehearsal.giveWay();
  inTurn(() => answer(data));
};
