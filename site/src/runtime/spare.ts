/**
 * A spare Python for the next lesson. One page starts it, and the next page in that tab claims it as
 * its lab worker. It is a shared worker, because only those can outlive a page.
 */

import type { WorkerLike } from "./page/spawn";
import type { FromWorker, Start } from "./protocol";

const CLOSE = "close";
const UNFIT: FromWorker = { type: "unfit" };

const noteOf = ({ base, runtime }: Start) => `tinkerbook-spare:${base}${runtime.hash}`;

function connect({ runtime, base }: Start, name: string): SharedWorker {
  const options = { type: "module", name, extendedLifetime: true } as const;
  return new SharedWorker(new URL(runtime.worker, base), options);
}

/** Detect `extendedLifetime`: a browser reads the options it knows before it rejects the URL. */
function canOutliveItsPage(): boolean {
  let isKnown = false;
  const options = Object.defineProperty({}, "extendedLifetime", { get: () => (isKnown = true) });
  try {
    new SharedWorker("https://", options);
  } catch {}
  return isKnown;
}

/** On the page that is about to be left. Resolves when the spare is waiting, or cannot be had. */
export async function startSpare(start: Start): Promise<boolean> {
  if (!canOutliveItsPage()) return false;
  const name = JSON.stringify({ ...start, packs: [], id: Math.random() });
  sessionStorage.setItem(noteOf(start), name);
  const spare = connect(start, name);
  return new Promise((resolve) => {
    spare.port.onmessage = () => resolve(true);
    spare.onerror = () => resolve(false);
  });
}

/** On the next page. If the spare has ended meanwhile, its name starts another. */
export function claimSpare(start: Start): WorkerLike | undefined {
  let spare: SharedWorker;
  try {
    const name = sessionStorage.getItem(noteOf(start));
    if (!name || start.packages) return undefined;
    sessionStorage.removeItem(noteOf(start));
    spare = connect(start, name);
  } catch {
    return undefined; // Blocked storage only costs speed.
  }
  const { port } = spare;
  const worker: WorkerLike = {
    onmessage: null,
    onerror: null,
    postMessage: (message) => port.postMessage(message),
    terminate() {
      port.postMessage(CLOSE);
      port.close();
    },
  };
  port.onmessage = (event) => worker.onmessage?.(event);
  spare.onerror = (event) => worker.onerror?.(event);
  // It would outlive this page too. If the student comes back, the page starts an ordinary one.
  addEventListener("pagehide", () => {
    worker.onmessage?.(new MessageEvent("message", { data: UNFIT }));
    worker.terminate();
  });
  port.postMessage(start.packs);
  return worker;
}

export interface Spare {
  /** The packs of the lesson that claims it. */
  packs: Promise<string[]>;
  /** Tells the page that started it. */
  isWaiting(): void;
}

/** In the worker. Once it is claimed, it hears and posts as any other worker does. */
export function becomeSpare(): Spare {
  let starter: MessagePort | undefined;
  let owner: MessagePort | undefined;
  const claim = new Promise<string[]>((resolve) => {
    addEventListener("connect", (event) => {
      const port = (event as MessageEvent).ports[0] as MessagePort;
      starter ??= port;
      port.onmessage = (message) => {
        if (!owner) {
          owner = port;
          resolve(message.data);
        } else if (port !== owner) {
          // A duplicated tab copies sessionStorage, and so tries to claim the same spare.
          port.postMessage(UNFIT);
        } else if (message.data === CLOSE) close();
        else self.onmessage?.(message);
      };
    });
  });
  self.postMessage = (message) => void claim.then(() => owner?.postMessage(message));
  return { packs: claim, isWaiting: () => owner || starter?.postMessage("waiting") };
}
