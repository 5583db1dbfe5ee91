/** One request into core/door.py and its reply, within the limits on time, memory and output. */

import type { Crash, IsolateRequest, SuppliedRequest, Unfinished } from "../../messages";
import type { ReplyTo, RequestTo } from "../../operations";
import type { Booted } from "./boot";
import { bridge } from "./bridge";
import { withText } from "./emscripten";

export type DoorReply = ReplyTo | Unfinished;

export interface Listener {
  onOutput?(text: string): void;
  /** A request is about to use JavaScript, where it could leave something behind. */
  onSpoilt?(): void;
}

/** Past `seconds`, or once `isStopped`, Python gets one SIGINT. */
export interface TimeLimit {
  seconds: number;
  isStopped(): boolean;
}

const MEMORY_LIMIT = 512 * 2 ** 20;
// Python cuts printed text sooner, and says so. This holds what goes round it, such as os.write.
const OUTPUT_BYTES = 2 ** 19;
const SIGINT = 2;
const OWN_FRAME = /File "<your code>", line (\d+)/;
const ANSWER = "__import__('tinkerbook.core.door').core.door.answer()";

// Past the limit an allocation fails, so an endless list ends in MemoryError, not a dead tab.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages: number) {
  if (this.buffer.byteLength + pages * 65536 > MEMORY_LIMIT) throw new RangeError("Memory limit");
  return grow.call(this, pages);
};

export class Door {
  #booted: Booted;
  #listener: Listener;
  #write: (bytes: Uint8Array) => number;
  #mustInterrupt?: () => boolean;
  #outputRoom = OUTPUT_BYTES;

  constructor(booted: Booted, listener: Listener) {
    this.#booted = booted;
    this.#listener = listener;
    const decoder = new TextDecoder();
    this.#write = (bytes: Uint8Array) => {
      const shown = bytes.subarray(0, this.#outputRoom);
      this.#outputRoom -= shown.length;
      if (shown.length) listener.onOutput?.(decoder.decode(shown, { stream: true }));
      return bytes.length;
    };
    booted.pyodide.setStdout({ write: this.#write });
    booted.pyodide.setStderr({ write: this.#write });
    booted.pyodide.setStdin({ error: true });
  }

  /** From now on Python looks at the clock and at Stop, which slows it a little. */
  heedTimeLimits(): void {
    const pendingSignal = () => {
      if (!this.#mustInterrupt?.()) return 0;
      this.#mustInterrupt = undefined;
      return SIGINT;
    };
    // Shared memory needs headers that Pages can't send; a getter needs none.
    const signals = Object.defineProperty({}, 0, { get: pendingSignal, set() {} });
    this.#booted.pyodide.setInterruptBuffer(signals as Int32Array);
  }

  /** Do some work with a fresh allowance of time and output. */
  within<Result>({ seconds, isStopped }: TimeLimit, work: () => Result): Result {
    const deadline = performance.now() + seconds * 1000;
    this.#mustInterrupt = () => performance.now() >= deadline || isStopped();
    this.#outputRoom = OUTPUT_BYTES;
    const result = work();
    this.#mustInterrupt = undefined;
    return result;
  }

  // Files and a C call, because Pyodide's proxies do not survive the heap being copied back.
  pass(request: RequestTo | IsolateRequest | SuppliedRequest): DoorReply {
    const { module } = this.#booted;
    module.FS.writeFile("/request", JSON.stringify({ ...request, ownFiles: undefined }));
    module.FS.writeFile("/reply", "");
    if (withText(module, ANSWER, module._PyRun_SimpleString)) throw new Error("Python failed");
    const reply = module.FS.readFile("/reply");
    for (const path of ["/request", "/reply"]) module.FS.unlink(path);
    return Object(JSON.parse(new TextDecoder().decode(reply)));
  }

  /** Pass a student's code, which may take the interpreter down with it. */
  passOrCrash(request: RequestTo): DoorReply | Crash {
    bridge.onCross = () => {
      bridge.onCross = undefined;
      this.#listener.onSpoilt?.();
    };
    try {
      return this.pass(request);
    } catch (error) {
      const { name, message } = error as Error;
      const overflow = /call stack|too much recursion/i.test(message);
      const crash = overflow ? "recursion" : name === "ExitStatus" ? "exit" : "other";
      const line = overflow ? this.#lineReached() : undefined;
      return { crash, detail: String(message), line } satisfies Crash;
    } finally {
      bridge.onCross = undefined;
    }
  }

  /** When the browser's stack overflows, Python's frames are still in its memory. */
  #lineReached(): number | undefined {
    const { module, pyodide } = this.#booted;
    let frames = "";
    pyodide.setStdout({ batched: (line) => (frames += line) });
    module._dump_traceback();
    pyodide.setStdout({ write: this.#write });
    return Number(OWN_FRAME.exec(frames)?.[1]) || undefined;
  }
}
