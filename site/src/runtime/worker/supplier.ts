/** The supplier hands files to the fenced runner, which gets only those that its page lists. */

import { bytesOf, download, RuntimeCache, runtimeFilesOf, snapshotName } from "../downloads";
import type { Script, Start } from "../protocol";
import type { Bytes } from "./pack";
import { downloadLayers } from "./packages/layer-downloads";
import { Progress } from "./progress";
import { dataAddressesIn } from "./pyodide/data-files";

const SCRIPT_PATIENCE_MS = 60_000;

/** The end outside the fence. It is a worker, so that unpacking never holds up the page. */
export async function supply(start: Start): Promise<void> {
  const { runtime, base, packages } = start;
  const cache = new RuntimeCache(base, runtime.keptUnder);
  // The files that the runner may ask for: each address, and the way to get its bytes.
  const offered = new Map<unknown, () => Promise<Bytes>>();
  for (const file of runtimeFilesOf(runtime)) {
    offered.set(file.url, () => cache.get(file).finally(() => cache.keepDownloads()));
  }
  const offer = (url: string) => offered.set(url, () => download(new URL(url, base)));
  for (const url of start.packs) {
    offered.set(url, async () => {
      const pack = await download(new URL(url, base));
      dataAddressesIn(pack).forEach(offer);
      return pack;
    });
  }
  const [text, snapshot] = await Promise.all([scriptOf(start), cache.bestSnapshot(start)]);
  if (snapshot) offered.set(snapshot.name, () => bytesOf(snapshot.kept));
  if (packages) {
    packages.whole.forEach(offer);
    packages.reserve.flatMap(({ layer }) => [layer.kept.url, layer.code.url]).forEach(offer);
    for (const [url, bytes] of downloadLayers(start, snapshot?.name, new Progress())) {
      offered.set(url, () => bytes);
    }
    // The last restore failed, so delete that snapshot, or the next visit would fail on it too.
    const own = `${snapshotName(runtime)}-${packages.hash}`;
    if (start.withoutSnapshot) await cache.forget((name) => name === own);
  }

  const { port1, port2 } = new MessageChannel();
  port1.onmessage = async ({ data: url, ports: [asker] }) => {
    const get = offered.get(url);
    // Each file is handed over once, so that code cannot signal to the server by asking again.
    offered.delete(url);
    try {
      if (!get) throw new Error("The runner asked for a file that is not on offer");
      const bytes = await get();
      asker?.postMessage(bytes, [bytes.buffer]);
    } catch (error) {
      postMessage({ type: "failed", reason: String(error) });
    }
  };
  const script: Script = { type: "script", text, snapshot: snapshot?.name };
  postMessage(script, { transfer: [port2] });
}

/** The end inside the fence. If a file cannot be had, the supplier has the page end this worker. */
export function askSupplier(supplier: MessagePort, url: string): Promise<Bytes> {
  const { port1, port2 } = new MessageChannel();
  supplier.postMessage(url, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
  });
}

/** Pyodide's script and ours as one classic script, since a frame with no origin can load no module. */
async function scriptOf({ runtime, base }: Start): Promise<string> {
  const textOf = async (url: string) => {
    const signal = AbortSignal.timeout(SCRIPT_PATIENCE_MS);
    const response = await fetch(new URL(url, base), { signal });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    return response.text();
  };
  const [glue, worker] = await Promise.all([textOf(runtime.glue), textOf(runtime.worker)]);
  const classicGlue = glue
    .replaceAll("import.meta.url", "location.href")
    .replace("export default", "self.createPyodideModule =");
  return `"use strict"; {${classicGlue}\n} (() => {${worker}\n})()`;
}
