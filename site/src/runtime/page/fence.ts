/**
 * The fence: the sandbox around student code. Its worker lives in a frame with an opaque origin,
 * whose policy allows no network and no `eval`. A supplier outside the fence hands it its files.
 */

import * as v from "valibot";
import { page } from "../../pages/page";
import type { FromWorker, Script } from "../protocol";
import { relay } from "./frame";
import { overhear, type Spawned, spawn, startOf, type WorkerLike } from "./spawn";

// A worker made from a blob inherits this. It may read blobs only so that it can hear Stop.
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
  "worker-src blob:",
  "connect-src blob:",
].join(";");
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>(${relay})()</script>`;
const MOST_OUTPUT = 2 ** 20;

const Message = v.variant("type", [
  v.object({
    type: v.picklist(["snapshot-failed", "listening", "fetching", "restarted", "spoilt"]),
  }),
  v.object({
    type: v.literal("ready"),
    from: v.picklist(["normal", "snapshot"]),
    memory: v.number(),
  }),
  v.object({ type: v.literal("progress"), fraction: v.pipe(v.number(), v.finite()) }),
  v.object({ type: v.literal("output"), text: v.string() }),
  v.object({
    type: v.literal("reply"),
    reply: v.looseObject({}),
    memory: v.number(),
    settled: v.number(),
  }),
  v.object({ type: v.literal("failed"), reason: v.string() }),
]);

class FencedWorker implements WorkerLike {
  onmessage: WorkerLike["onmessage"] = null;
  onerror: WorkerLike["onerror"] = null;
  #frame = document.createElement("iframe");
  #line = new MessageChannel();
  #supplier: WorkerLike;
  #hasRunCode = false;
  #outputRoom = MOST_OUTPUT;

  constructor(withoutSnapshot: boolean) {
    const frame = this.#frame;
    frame.setAttribute("sandbox", "allow-scripts");
    frame.hidden = true;
    frame.srcdoc = FRAME;
    const loaded = new Promise((resolve) => (frame.onload = resolve));
    document.body.append(frame);
    this.#line.port1.onmessage = ({ data }) => this.#hear(data);

    const name = JSON.stringify(startOf(page, "runner", withoutSnapshot));
    this.#supplier = spawn(page, "supplier", withoutSnapshot).worker;
    this.#supplier.onerror = (event) => this.onerror?.(event);
    this.#supplier.onmessage = async ({ data, ports }: MessageEvent<Script | FromWorker>) => {
      if (data.type !== "script") return this.#hear(data);
      await loaded;
      frame.contentWindow?.postMessage({ ...data, name }, "*", [this.#line.port2, ...ports]);
    };
  }

  postMessage(message: unknown): void {
    this.#hasRunCode = true;
    this.#outputRoom = MOST_OUTPUT;
    this.#line.port1.postMessage(message);
  }

  terminate(): void {
    this.onmessage = this.onerror = null;
    this.#line.port1.close();
    this.#supplier.terminate();
    this.#frame.remove();
  }

  #hear(untrusted: unknown): void {
    const parsed = v.safeParse(Message, untrusted);
    const data = parsed.success ? parsed.output : undefined;
    if (data?.type === "ready") {
      this.#frame.dataset.start = data.from;
      this.#frame.dataset.memory = String(data.memory);
    }
    if (data?.type === "output") {
      this.#outputRoom -= data.text.length;
      this.#line.port1.postMessage("more");
    }
    const isLate = this.#hasRunCode && (data?.type === "ready" || data?.type === "snapshot-failed");
    if (!data || isLate || this.#outputRoom < 0) this.onerror?.(new ErrorEvent("error"));
    else this.onmessage?.(new MessageEvent("message", { data }));
  }
}

export function spawnFenced(withoutSnapshot: boolean): Spawned {
  return overhear(new FencedWorker(withoutSnapshot));
}
