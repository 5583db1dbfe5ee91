/** The page's end of a worker. The worker holds no state, so it can be replaced at any moment. */

import type { Op, ReplyTo, RequestTo } from "../operations";
import type { Ask, FromWorker, Origin } from "../protocol";
import { Timer } from "../timer";
import type { Spawned, WorkerLike } from "./spawn";

export interface AskOptions {
  /** Seconds until Python is interrupted. The worker is replaced if it does not answer soon after. */
  timeLimit: number;
  /** Stops a request to a fenced worker. The worker is replaced only if it does not hear. */
  signal?: AbortSignal;
  /** For a cell that builds on others. It `continues` if the cell above has just run for its sake. */
  cell?: { continues: boolean };
  /** It goes on with the run that the worker holds. */
  resumes?: boolean;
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

/** The worker has given up, and another must be asked. */
const UNFIT = new Interrupted("failed");

const GRACE_MS = 400;
const STOP_GRACE_MS = 120;
const NEXT_CELL_MS = 500;
// A worker that is deaf for this long will probably be replaced, so the next one starts beside it.
const DEAF_MS = 250;
// Wasm memory never shrinks, so a worker that has grown by this much is replaced.
const RECYCLE_BYTES = 125 * 2 ** 20;

function messageOf(event: Event): FromWorker {
  return event instanceof MessageEvent ? event.data : { type: "failed", reason: "Worker failed" };
}

export class Python {
  onProgress?: (fraction: number) => void;
  /** Wasm memory at the last reply, in bytes. */
  memory = 0;
  /** Whether requests had made it much larger than a new worker's. */
  hasSwollen = false;
  startedFrom: Origin = "normal";

  #newWorker: (withoutSnapshot: boolean) => Spawned;
  #worker?: WorkerLike;
  #isSpoilt = false;
  #retirement = new Timer(() => this.#isSpoilt && this.stop());
  /** Started ahead of need, to be the next worker. */
  #standby?: Spawned;
  #ready?: Promise<void>;
  #listen?: (message: FromWorker) => void;
  #abandon?: (reason: Interrupted) => void;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(newWorker: (withoutSnapshot: boolean) => Spawned, standby?: Spawned) {
    this.#newWorker = newWorker;
    this.#standby = standby;
  }

  /** It has used JavaScript, and so lasts only until it is next idle. */
  get isSpoilt(): boolean {
    return this.#isSpoilt;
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
    // One that failed while it waited, say offline, tells nothing about now.
    if (this.#standby?.missed.some((event) => messageOf(event).type === "failed")) {
      this.#dismissStandby();
    }
    const { worker, missed } = this.#standby ?? this.#newWorker(withoutSnapshot);
    this.#standby = undefined;
    this.#worker = worker;
    this.#isSpoilt = false;
    let isReady = false;
    const hear = (event: Event) => {
      if (worker !== this.#worker) return;
      const data = messageOf(event);
      if (data.type === "failed") this.#end(new Interrupted("failed", data.reason));
      else if (data.type === "progress") this.onProgress?.(data.fraction);
      else if (data.type === "spoilt") this.#isSpoilt = true;
      else if (data.type === "unfit" && isReady) this.#end(UNFIT);
      else if (data.type === "unfit" || data.type === "snapshot-failed") {
        worker.terminate();
        this.#spawn(onReady, data.type === "snapshot-failed");
      } else if (data.type === "ready") {
        isReady = true;
        this.startedFrom = data.from;
        onReady();
      } else this.#listen?.(data);
    };
    worker.onmessage = worker.onerror = hear;
    // Not at once, because `start` has yet to store the promise that a failure clears.
    queueMicrotask(() => missed.forEach(hear));
  }

  /** Requests are answered in order. Rejects with `Interrupted`. */
  ask<Which extends Op>(request: RequestTo<Which>, options: AskOptions): Promise<ReplyTo<Which>>;
  ask(request: RequestTo, options: AskOptions): Promise<object> {
    const reply = this.#queue.then(async () => {
      this.#retirement.clear();
      if (this.#isSpoilt && !(options.cell?.continues || options.resumes)) this.stop();
      await this.start();
      if (options.signal?.aborted) throw new Interrupted("stopped");
      return this.#exchange(request, options).catch(async (reason) => {
        if (reason !== UNFIT) throw reason;
        await this.start();
        return this.#exchange(request, options);
      });
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** The next request gets a new worker, as the page's files have changed. */
  restart(): void {
    this.#dismissStandby();
    this.stop();
  }

  /** End the worker at once. */
  stop(): void {
    this.#end(new Interrupted("stopped"));
  }

  #exchange(request: RequestTo, options: AskOptions): Promise<object> {
    const { timeLimit, signal } = options;
    const watchdog = new Timer(() => {
      this.#end(new Interrupted(signal?.aborted ? "stopped" : "timeout"));
    });
    let isDeaf = false;
    const deafness = new Timer(() => {
      isDeaf = true;
      this.#standby ??= this.#newWorker(false);
    });
    const heard = () => {
      isDeaf = false;
      deafness.set(DEAF_MS);
    };
    const watch = () => {
      watchdog.set(timeLimit * 1000 + GRACE_MS);
      if (signal) heard();
    };
    const stop = () => {
      this.#worker?.postMessage("stop");
      watchdog.set(isDeaf ? 0 : STOP_GRACE_MS);
    };
    return new Promise<object>((resolve, reject) => {
      this.#abandon = reject;
      this.#listen = (message) => {
        if (message.type === "reply") {
          resolve(message.reply);
          this.#afterReply(message, options);
        } else if (signal?.aborted) return;
        else if (message.type === "listening") heard();
        else if (message.type === "output") options.onOutput?.(message.text);
        else if (message.type === "fetching") {
          watchdog.clear();
          deafness.clear();
          options.onFetching?.();
        } else if (message.type === "restarted") {
          watch();
          options.onRestart?.();
        }
      };
      watch();
      signal?.addEventListener("abort", stop);
      this.#worker?.postMessage({ request, timeLimit } satisfies Ask);
    }).finally(() => {
      watchdog.clear();
      deafness.clear();
      signal?.removeEventListener("abort", stop);
    });
  }

  #afterReply(
    { reply, memory, settled }: FromWorker & { type: "reply" },
    { cell }: AskOptions,
  ): void {
    this.memory = memory;
    this.hasSwollen = memory - settled > RECYCLE_BYTES;
    // The cells below, or the next slice of training, need what this worker holds and ask at once.
    const isNeeded = cell || "held" in reply;
    if (isNeeded) this.#retirement.set(NEXT_CELL_MS);
    const isWorn = !isNeeded && (this.hasSwollen || this.#isSpoilt);
    if (isWorn || "crash" in reply) this.stop();
    else this.#dismissStandby();
  }

  #dismissStandby(): void {
    this.#standby?.worker.terminate();
    this.#standby = undefined;
  }

  #end(reason: Interrupted): void {
    this.#worker?.terminate();
    this.#isSpoilt = false;
    this.#abandon?.(reason);
    this.#worker = this.#ready = this.#listen = this.#abandon = undefined;
  }
}
