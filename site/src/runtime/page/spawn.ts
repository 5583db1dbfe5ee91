/** Start a worker. It imports nothing, because each lesson's page carries a copy. */

import type { PageData } from "../../pages/page";
import type { Role, Start } from "../protocol";

/** A worker, or one behind the fence. */
export interface WorkerLike {
  onmessage: ((event: MessageEvent) => unknown) | null;
  onerror: ((event: ErrorEvent) => unknown) | null;
  postMessage(message: unknown): void;
  terminate(): void;
}

type Files = Pick<PageData, "root" | "runtime" | "packs" | "packages">;

export interface Spawned {
  worker: WorkerLike;
  /** Its messages and errors from before anything listened. */
  missed: Event[];
}

declare global {
  interface Window {
    earlyWorker?: Spawned & { start: string };
  }
}

export function startOf(page: Files, role: Role, withoutSnapshot = false): Start {
  const { root, runtime, packs } = page;
  const needsNone =
    role === "snapshot" || role === "spare" || (role === "lab" && !page.packages?.inLab);
  const packages = needsNone ? null : page.packages;
  const base = new URL(root, document.baseURI).href;
  return { role, base, runtime, packs, packages, withoutSnapshot };
}

export function workerFor(start: Start): Worker {
  // A worker has its name at once. A message would wait until this page has been laid out.
  const name = JSON.stringify(start);
  return new Worker(new URL(start.runtime.worker, start.base), { type: "module", name });
}

export function overhear(worker: WorkerLike): Spawned {
  const missed: Event[] = [];
  worker.onmessage = worker.onerror = (event: Event) => missed.push(event);
  return { worker, missed };
}

export function spawn(page: Files, role: Role, withoutSnapshot = false): Spawned {
  return overhear(workerFor(startOf(page, role, withoutSnapshot)));
}
