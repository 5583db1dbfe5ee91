/** The page's end of a worker. The worker holds no state, so it can be replaced at any moment. */

import { page } from "../page";
import type { Ask, FromWorker, Role } from "./protocol";
import { spawn } from "./spawn";

export interface AskOptions {
  /** Seconds until Python is interrupted. The worker is replaced if it does not answer soon after. */
  timeLimit: number;
  onOutput?(text: string): void;
  /** A module is being fetched, after which the request starts again: discard its output. */
  onFetching?(): void;
  onRestart?(): void;
}

/** Why a request got no reply. */
export class Interrupted extends Error {
  constructor(
    readonly why: "stopped" | "timeout" | "failed",
    detail: string = why,
  ) {
    super(detail);
  }
}

const GRACE_MS = 400;
// Wasm memory never shrinks, so a worker that has grown past this is replaced.
const RECYCLE_BYTES = 160 * 2 ** 20;

export class Python {
  onProgress?: (fraction: number) => void;
  /** Wasm memory at the last reply, in bytes. */
  memory = 0;
  /** Whether the worker started from a snapshot. */
  restored = false;

  #role: Role;
  #worker?: Worker;
  #ready?: Promise<void>;
  #listen?: (message: FromWorker) => void;
  #abandon?: (reason: Interrupted) => void;
  #queue: Promise<unknown> = Promise.resolve();
  #stops = 0;

  constructor(role: Role) {
    this.#role = role;
  }

  get isAlive(): boolean {
    return Boolean(this.#worker);
  }

  /** Start the worker unless it is running. After a failure, a new call tries again. */
  start(): Promise<void> {
    this.#ready ??= new Promise((resolve, reject) => {
      this.#abandon = reject;
      this.#spawn(resolve, false);
    });
    return this.#ready;
  }

  #spawn(onReady: () => void, withoutSnapshot: boolean): void {
    const early = this.#role === "lab" ? window.earlyWorker : undefined;
    if (early) delete window.earlyWorker;
    const { worker, missed } = early ?? spawn(page, this.#role, withoutSnapshot);
    this.#worker = worker;
    const hear = (event: Event) => {
      const data: FromWorker =
        event instanceof MessageEvent ? event.data : { type: "failed", reason: "Worker failed" };
      if (data.type === "failed") this.#end(new Interrupted("failed", data.reason));
      else if (data.type === "progress") this.onProgress?.(data.fraction);
      else if (data.type === "snapshot-failed") {
        worker.terminate();
        this.#spawn(onReady, true);
      } else if (data.type === "ready") {
        this.restored = data.restored;
        onReady();
      } else this.#listen?.(data);
    };
    worker.onmessage = worker.onerror = hear;
    // Not at once, because `start` has yet to store the promise that a failure clears.
    queueMicrotask(() => missed.forEach(hear));
  }

  /** Requests are answered in order. Rejects with `Interrupted`. */
  ask<Reply>(request: object, options: AskOptions): Promise<Reply> {
    const stops = this.#stops;
    const reply = this.#queue.then(async () => {
      if (stops !== this.#stops) throw new Interrupted("stopped");
      await this.start();
      return this.#exchange<Reply>(request, options);
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** End the worker at once, with every request that is running or waiting. */
  stop(): void {
    this.#stops += 1;
    this.#end(new Interrupted("stopped"));
  }

  #exchange<Reply>(request: object, options: AskOptions): Promise<Reply> {
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    const watch = () => {
      const timeout = () => this.#end(new Interrupted("timeout"));
      watchdog = setTimeout(timeout, options.timeLimit * 1000 + GRACE_MS);
    };
    return new Promise<Reply>((resolve, reject) => {
      this.#abandon = reject;
      this.#listen = (message) => {
        if (message.type === "output") options.onOutput?.(message.text);
        else if (message.type === "fetching") {
          clearTimeout(watchdog);
          options.onFetching?.();
        } else if (message.type === "restarted") {
          watch();
          options.onRestart?.();
        } else if (message.type === "reply") {
          this.memory = message.memory;
          resolve(message.reply as Reply);
          if (message.memory > RECYCLE_BYTES) this.#end(new Interrupted("stopped"));
        }
      };
      watch();
      this.#worker?.postMessage({ request, timeLimit: options.timeLimit } satisfies Ask);
    }).finally(() => clearTimeout(watchdog));
  }

  #end(reason: Interrupted): void {
    this.#worker?.terminate();
    this.#abandon?.(reason);
    this.#worker = this.#ready = this.#listen = this.#abandon = undefined;
  }
}
