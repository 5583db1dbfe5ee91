/** The door into a running Python: a JSON request in, a JSON reply out. */

import type { Packages } from "../../protocol";
import { type Bytes, mount } from "../pack";
import type { Layers } from "../packages/layers";
import { AbsentFiles } from "./absent-files";
import type { Booted } from "./boot";
import { bridge } from "./bridge";
import { Checkpoints } from "./checkpoints";
import { DataFiles } from "./data-files";
import { emptyFolder, withText } from "./emscripten";
import { Scratch } from "./run-files";

/** What a request can turn out to need. */
export interface Supplies {
  library(): Promise<Bytes>;
  data(address: string): Promise<Bytes>;
  onFetching?(): void;
  onRestart?(): void;
  onOutput?(text: string): void;
  /** A request is about to use JavaScript, where it could leave something behind. */
  onSpoilt?(): void;
}

interface Need {
  supply: "library" | "native";
  module: string;
}

/** It continues from the cells above. Unless they have just run, the reply is `{ behind: true }`. */
interface CellRequest {
  code: string;
  above: string[];
}

interface Asked {
  op?: string;
  exercise?: string;
  code?: string;
  ownFiles?: Map<string, Bytes>;
}

/** The reply when a request took the interpreter down with it. */
export interface Crash {
  crash: "recursion" | "exit" | "other";
  detail?: string;
  /** The line of the student's code that was running. */
  line?: number;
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

export class Interpreter {
  /** The bytes of memory that Python and its lasting imports take. */
  settled: number;
  #booted: Booted;
  #supplies: Supplies;
  #write: (bytes: Uint8Array) => number;
  #hasLibrary = false;
  #mustInterrupt?: () => boolean;
  #outputRoom = OUTPUT_BYTES;
  #clean?: { heap: Bytes; stack: number };
  #scratch?: Scratch;
  #data: DataFiles;
  #absent?: AbsentFiles;
  #checkpoints: Checkpoints;
  /** The run whose memory and files are still in place, because its project is in training. */
  #held?: Asked;

  constructor(booted: Booted, supplies: Supplies) {
    this.#booted = booted;
    this.#supplies = supplies;
    this.settled = booted.module._sbrk(0);
    this.#data = new DataFiles(booted.module, supplies.data);
    this.#checkpoints = new Checkpoints(booted.module);
    const decoder = new TextDecoder();
    this.#write = (bytes: Uint8Array) => {
      const shown = bytes.subarray(0, this.#outputRoom);
      this.#outputRoom -= shown.length;
      if (shown.length) supplies.onOutput?.(decoder.decode(shown, { stream: true }));
      return bytes.length;
    };
    booted.pyodide.setStdout({ write: this.#write });
    booted.pyodide.setStderr({ write: this.#write });
    booted.pyodide.setStdin({ error: true });
  }

  get memory(): number {
    return this.#booted.module.HEAPU8.length;
  }

  /** `layers` are those that this Python does not have yet. */
  async addPackages(packages: Packages, layers: Layers): Promise<void> {
    const { module } = this.#booted;
    this.#absent ??= new AbsentFiles(module, packages, this.#supplies.data);
    await layers.load(module);
    if (this.#absent.areWanted) throw new Error("A package read a file that its layers lack");
    this.settled = module._sbrk(0);
    if (this.#clean) this.isolate();
  }

  /** Replace the lesson's files. */
  mountLesson(packs: Bytes[]): void {
    this.#data.forget();
    emptyFolder(this.#booted.module, "/course");
    for (const pack of packs) mount(this.#booted.module, pack);
    this.#data.layOut();
    this.#checkpoints.clear();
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

  /** From now on, every request starts from the interpreter as it is at this moment. */
  isolate(): void {
    const { module } = this.#booted;
    this.heedTimeLimits();
    this.#pass({ op: "isolate" });
    this.#scratch ??= new Scratch(module);
    this.#checkpoints.clear();
    this.settled = module._sbrk(0);
    this.#clean = { heap: module.HEAPU8.slice(), stack: module.stackSave() };
  }

  /** Past `timeLimit` seconds, or once `isStopped`, Python gets one SIGINT. */
  async ask(asked: object, timeLimit = Infinity, isStopped = () => false): Promise<object> {
    const { op, exercise, code }: Asked = asked;
    const held = this.#held;
    this.#held = undefined;
    const goesOn = op === "resume" || op === "pause";
    const resumes = goesOn && held && held.exercise === exercise && held.code === code;
    if (held && !resumes) {
      this.#rewind();
      this.#scratch?.discard();
    }
    if (goesOn && !resumes) return { behind: true };
    // A slice that turns out to need a file or a module sends its run back to the start.
    const run: Asked = resumes ? held : asked;
    const { ownFiles, ...request } = run;
    const supplied = new Set<string>();
    const cell = "above" in request ? (request as CellRequest) : undefined;
    for (let isSlice = resumes; ; isSlice = false) {
      if (cell && !this.#checkpoints.reach(cell.above)) return { behind: true };
      const deadline = performance.now() + timeLimit * 1000;
      this.#mustInterrupt = () => performance.now() >= deadline || isStopped();
      this.#outputRoom = OUTPUT_BYTES;
      if (isSlice) this.#scratch?.keepOpen();
      else this.#openFiles(cell, ownFiles);
      const sent = isSlice ? { op } : request;
      const reply = this.#clean ? this.#passOrCrash(sent) : this.#pass(sent);
      this.#mustInterrupt = undefined;
      if ("held" in reply && !(cell || this.#data.areWanted || this.#absent?.areWanted)) {
        this.#held = run;
        return reply;
      }
      if (cell) this.#keepWhatItLeft(cell, reply);
      this.#rewind();
      const made = this.#scratch?.discard() ?? [];
      if ("crash" in reply) return reply;
      this.#keepBytecode(made.filter((path) => path.endsWith(".pyc")));
      if (this.#data.areWanted) {
        this.#supplies.onFetching?.();
        await this.#data.fetchWanted();
        this.#supplies.onRestart?.();
        continue;
      }
      if (this.#absent?.areWanted) {
        await this.#supply({ supply: "library", module: "" });
        this.#supplies.onRestart?.();
        continue;
      }
      if (!("needs" in reply)) return reply;
      // A run that asked for the same thing again and again would outlast its time limit.
      const need = JSON.stringify(reply.needs);
      if (supplied.has(need)) return { crash: "other", detail: need } satisfies Crash;
      supplied.add(need);
      await this.#supply(reply.needs as Need);
      this.#supplies.onRestart?.();
    }
  }

  #openFiles(cell: CellRequest | undefined, ownFiles: Asked["ownFiles"]): void {
    this.#scratch?.open();
    const files = cell && this.#checkpoints.resume(cell.above.length);
    if (files) this.#scratch?.takeOver(files);
    for (const [name, bytes] of ownFiles ?? []) this.#booted.module.FS.writeFile(name, bytes);
  }

  #keepWhatItLeft({ code }: CellRequest, reply: object): void {
    const hasRun = "status" in reply && reply.status === "passed" && !this.#data.areWanted;
    if (!(hasRun && this.#clean && this.#scratch)) return;
    this.#checkpoints.add(code, this.#clean.heap, this.#scratch.leavings());
  }

  /** Requests are pure, so one that lacks a module is simply asked again once it is there. */
  async #supply(need: Need): Promise<void> {
    const { module } = this.#booted;
    this.#supplies.onFetching?.();
    if (need.supply === "native") this.#absent?.wantAllFor(need.module);
    const library = this.#hasLibrary ? undefined : this.#supplies.library();
    const [pack] = await Promise.all([library, this.#absent?.fetchWanted()]);
    if (pack) mount(module, pack);
    this.#hasLibrary = true;
    this.#pass({ op: "supplied", supply: need.supply, module: need.module });
    if (this.#clean) this.isolate();
  }

  /** Bytecode that a run wrote cannot be trusted, so the clean interpreter compiles it again. */
  #keepBytecode(paths: string[]): void {
    if (!paths.length) return;
    this.#supplies.onFetching?.();
    this.#pass({ op: "supplied", supply: "bytecode", module: paths.join("\n") });
    this.#rewind();
  }

  #passOrCrash(request: object): object {
    bridge.onCross = () => {
      bridge.onCross = undefined;
      this.#supplies.onSpoilt?.();
    };
    try {
      return this.#pass(request);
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

  // Files and a C call, because Pyodide's proxies do not survive the heap being copied back.
  #pass(request: object): object {
    const { module } = this.#booted;
    module.FS.writeFile("/request", JSON.stringify(request));
    module.FS.writeFile("/reply", "");
    if (withText(module, ANSWER, module._PyRun_SimpleString)) throw new Error("Python failed");
    const reply = module.FS.readFile("/reply");
    for (const path of ["/request", "/reply"]) module.FS.unlink(path);
    return Object(JSON.parse(new TextDecoder().decode(reply)));
  }

  #rewind(): void {
    if (!this.#clean) return;
    const { module } = this.#booted;
    module.stackRestore(this.#clean.stack);
    module.HEAPU8.set(this.#clean.heap);
  }
}
