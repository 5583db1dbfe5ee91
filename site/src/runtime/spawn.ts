/** Start a worker. It imports nothing, because each lesson's page carries a copy. */

import type { PageData } from "../page";
import type { Role, Start } from "./protocol";

export interface Spawned {
  worker: Worker;
  /** Its messages and errors from before anything listened. */
  missed: Event[];
}

declare global {
  interface Window {
    earlyWorker?: Spawned & { start: string };
  }
}

export function spawn(
  page: Pick<PageData, "root" | "runtime" | "packs" | "wheels">,
  role: Role,
  withoutSnapshot = false,
): Spawned {
  const { root, runtime, packs, wheels } = page;
  const base = new URL(root, document.baseURI).href;
  const start: Start = { role, base, runtime, packs, wheels, withoutSnapshot };
  // A worker has its name at once. A message would wait until this page has been laid out.
  const name = JSON.stringify(start);
  const worker = new Worker(new URL(runtime.worker, base), { type: "module", name });
  const missed: Event[] = [];
  worker.onmessage = worker.onerror = (event: Event) => missed.push(event);
  return { worker, missed };
}
