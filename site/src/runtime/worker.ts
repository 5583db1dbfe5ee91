/** A worker's entry: start Python, load the lesson, then answer requests in order. */

import { siteCacheName } from "../offline/contract";
import { type Booted, boot, type Sources } from "./boot";
import { bytesOf, download, RuntimeStore, snapshotName } from "./downloads";
import { Interpreter } from "./interpreter";
import type { Bytes } from "./pack";
import type { FromWorker, RuntimeFile, Start, ToWorker } from "./protocol";
import { makeSnapshot, restoreSnapshot } from "./snapshot";

// NumPy waits until the interpreter has nearly arrived, so that Python starts during its download.
const NUMPY_STARTS_AT = 0.85;

const send = (message: FromWorker) => postMessage(message);

function sourcesOf({ runtime, base }: Start, store: RuntimeStore): Sources {
  const { wasm, stdlib, native, modules } = runtime;
  const loaded = new Map([wasm, stdlib, native, modules].map((file) => [file, 0]));
  let reported = 0;
  let startNumpy: () => void;
  const numpyTurn = new Promise<void>((resolve) => (startNumpy = resolve));
  const get = (file: RuntimeFile) =>
    store.get(file, (count) => {
      const share = Math.min(1, (loaded.get(file) ?? 0) + count / file.size);
      loaded.set(file, share);
      if (file === wasm && share > NUMPY_STARTS_AT) startNumpy();
      // The interpreter is a little over half of all the bytes on the wire.
      let fraction = 0;
      for (const [each, done] of loaded) fraction += done * (each === wasm ? 0.55 : 0.15);
      if (fraction - reported < 0.02) return;
      reported = fraction;
      send({ type: "progress", fraction });
    });
  const pack = (file: RuntimeFile, turn?: Promise<void>) => {
    let bytes: Promise<Bytes> | undefined;
    return () => (bytes ??= bytesOf(Promise.resolve(turn).then(() => get(file))));
  };
  return {
    createModule: import(new URL(runtime.glue, base).href).then((glue) => glue.default),
    wasm: () => get(wasm),
    stdlib: pack(stdlib),
    native: pack(native, numpyTurn),
    modules: pack(modules, numpyTurn),
  };
}

async function startPython(start: Start, store: RuntimeStore): Promise<[Booted, boolean]> {
  const sources = sourcesOf(start, store);
  const snapshot = await store.kept(snapshotName(start.runtime));
  if (snapshot) {
    try {
      return [await restoreSnapshot(sources, bytesOf(snapshot)), true];
    } catch {
      await store.forget((name) => name === snapshotName(start.runtime));
    }
  }
  // Failures surface in `boot`, which waits for these.
  for (const pack of [sources.native(), sources.modules()]) pack.catch(() => {});
  try {
    return [await boot(sources), false];
  } catch (error) {
    // A kept file may be what is wrong, and Retry must not meet it again.
    if (navigator.onLine) await store.forget(() => true);
    throw error;
  }
}

async function openLesson(start: Start): Promise<Interpreter> {
  const store = new RuntimeStore(start.base);
  const fetchFile = (url: string) => bytesOf(download(new URL(url, start.base)));
  const [[booted, restored], packs] = await Promise.all([
    startPython(start, store),
    Promise.all(start.packs.map(fetchFile)),
  ]);
  const python = new Interpreter(booted, {
    library: () => bytesOf(store.get(start.runtime.library)),
    wheels: () =>
      Promise.all(
        start.wheels.map(async (url) => [url.split("/").at(-1) ?? "", await fetchFile(url)]),
      ),
    onFetching: () => send({ type: "fetching" }),
    onRestart: () => send({ type: "restarted" }),
    onOutput: (text) => send({ type: "output", text }),
  });
  python.mountLesson(packs);
  const { error } = (await python.ask({ op: "open", role: start.role })) as { error?: object };
  if (error) throw new Error(JSON.stringify(error));
  if (start.role === "runner") python.isolate();
  send({ type: "ready", restored });
  return python;
}

/** Make the next visit fast and the library available offline, and drop older runtimes. */
async function stockDevice(start: Start): Promise<void> {
  const store = new RuntimeStore(start.base);
  if (await store.available) {
    const { library } = start.runtime;
    // Where there is a service worker this is its job: it knows when older tabs have gone.
    if (!(await caches.has(siteCacheName(start.base)))) await store.forgetAllBut(start.runtime);
    if (!(await store.kept(snapshotName(start.runtime)))) {
      store.keep(
        snapshotName(start.runtime),
        new Response(await makeSnapshot(sourcesOf(start, store))),
      );
      await store.settled();
    }
    if (!(await store.kept(library.url))) await bytesOf(store.get(library));
    await store.settled();
  }
  send({ type: "ready", restored: false });
}

let python: Interpreter;
let queue = Promise.resolve();

async function handle(message: ToWorker): Promise<void> {
  if (message.type === "ask") {
    const reply = await python.ask(message.request, message.timeLimit);
    send({ type: "reply", reply, memory: python.memory });
  } else if (message.role === "snapshot") await stockDevice(message);
  else python = await openLesson(message);
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  queue = queue
    .then(() => handle(data))
    .catch((error) => send({ type: "failed", reason: String(error?.message ?? error) }));
};
