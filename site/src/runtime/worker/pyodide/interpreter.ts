/** A running Python. It answers each request, and fetches what the request turns out to need. */

import type { Behind, Crash, Need, ResumeRequest } from "../../messages";
import type { Op, RequestTo, RunnerReplyTo } from "../../operations";
import type { Packages } from "../../protocol";
import { type Bytes, mount } from "../pack";
import type { Layers } from "../packages/layers";
import { AbsentFiles } from "./absent-files";
import type { Booted } from "./boot";
import { Checkpoints } from "./checkpoints";
import { DataFiles } from "./data-files";
import { Door, type DoorReply, type Listener, type TimeLimit } from "./door";
import { emptyFolder } from "./emscripten";
import { Scratch } from "./run-files";

/** What a request can turn out to need. */
export interface Supplies extends Listener {
  library(): Promise<Bytes>;
  data(address: string): Promise<Bytes>;
  onFetching?(): void;
  onRestart?(): void;
}

type Run = RequestTo<"run">;
/** A cell continues from the cells above it, which must just have run. */
type Cell = Run & { above: string[] };
type Outcome = DoorReply | Crash;

const BEHIND: Behind = { behind: true };

const isCell = (request: RequestTo): request is Cell => "above" in request && !!request.above;
const isSlice = (request: RequestTo): request is ResumeRequest =>
  request.op === "resume" || request.op === "pause";

export class Interpreter {
  /** The bytes of memory that Python and its lasting imports take. */
  settled: number;
  #booted: Booted;
  #door: Door;
  #supplies: Supplies;
  #hasLibrary = false;
  #clean?: { heap: Bytes; stack: number };
  #scratch?: Scratch;
  #data: DataFiles;
  #absent?: AbsentFiles;
  #checkpoints: Checkpoints;
  /** The run whose memory and files are still in place, because its project is in training. */
  #held?: Run;

  constructor(booted: Booted, supplies: Supplies) {
    this.#booted = booted;
    this.#door = new Door(booted, supplies);
    this.#supplies = supplies;
    this.settled = booted.module._sbrk(0);
    this.#data = new DataFiles(booted.module, supplies.data);
    this.#checkpoints = new Checkpoints(booted.module);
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

  heedTimeLimits(): void {
    this.#door.heedTimeLimits();
  }

  /** From now on, every request starts from the interpreter as it is at this moment. */
  isolate(): void {
    const { module } = this.#booted;
    this.heedTimeLimits();
    this.#door.pass({ op: "isolate" });
    this.#scratch ??= new Scratch(module);
    this.#checkpoints.clear();
    this.settled = module._sbrk(0);
    this.#clean = { heap: module.HEAPU8.slice(), stack: module.stackSave() };
  }

  /** Past `seconds`, or once `isStopped`, Python gets one SIGINT. */
  ask<Which extends Op>(
    request: RequestTo<Which>,
    seconds?: number,
    isStopped?: () => boolean,
  ): Promise<RunnerReplyTo<Which>>;
  async ask(request: RequestTo, seconds = Infinity, isStopped = () => false): Promise<object> {
    const limit = { seconds, isStopped };
    const held = this.#takeHeld(request);
    if (!isSlice(request)) return this.#answer(request, limit);
    if (!held) return BEHIND;
    // A slice that turns out to need a file or a module sends its run back to the start.
    return this.#answer(held, limit, request);
  }

  /** The held run, if this request goes on with it. Any other request ends that run. */
  #takeHeld(request: RequestTo): Run | undefined {
    const held = this.#held;
    if (!held) return undefined;
    this.#held = undefined;
    const goesOn = isSlice(request) && held.exercise === request.exercise;
    if (goesOn && held.code === request.code) return held;
    this.#discardRun();
    return undefined;
  }

  /** Try the request, or a slice of it. While it lacks something, fetch that and start again. */
  async #answer(request: RequestTo, limit: TimeLimit, slice?: ResumeRequest): Promise<object> {
    const supplied = new Set<string>();
    for (let attempt = slice ?? request; ; attempt = request) {
      if (isCell(request) && !this.#checkpoints.reach(request.above)) return BEHIND;
      const outcome = this.#door.within(limit, () => this.#try(attempt));
      if (request.op === "run" && this.#isTraining(request, outcome)) {
        this.#held = request;
        return outcome;
      }
      this.#cleanUp(request, outcome);
      if ("crash" in outcome) return outcome;
      if (this.#lacksFiles) await this.#fetchFiles();
      else if ("needs" in outcome) {
        // A run that asked for the same thing again and again would outlast its time limit.
        const need = JSON.stringify(outcome.needs);
        if (supplied.has(need)) return { crash: "other", detail: need } satisfies Crash;
        supplied.add(need);
        await this.#supply(outcome.needs);
      } else return outcome;
      this.#supplies.onRestart?.();
    }
  }

  /** Make one attempt at a request, with its files in place. */
  #try(request: RequestTo): Outcome {
    if (isSlice(request)) this.#scratch?.keepOpen();
    else this.#scratch?.open();
    if (request.op === "run") this.#layOut(request);
    return this.#clean ? this.#door.passOrCrash(request) : this.#door.pass(request);
  }

  /** Put in place what the cells above left, and the student's own files. */
  #layOut({ above, ownFiles }: Run): void {
    const files = above && this.#checkpoints.resume(above.length);
    if (files) this.#scratch?.takeOver(files);
    for (const [name, bytes] of ownFiles ?? []) this.#booted.module.FS.writeFile(name, bytes);
  }

  /** Whether the run has more slices to come, so that its memory and files must stay in place. */
  #isTraining(run: Run, outcome: Outcome): boolean {
    return "held" in outcome && !isCell(run) && !this.#lacksFiles;
  }

  /** Go back to the clean interpreter, keeping only what later requests can use. */
  #cleanUp(request: RequestTo, outcome: Outcome): void {
    if (isCell(request)) this.#keepWhatItLeft(request, outcome);
    const made = this.#discardRun();
    if (!("crash" in outcome)) this.#keepBytecode(made.filter((path) => path.endsWith(".pyc")));
  }

  /** Returns the paths of the files that the run made. */
  #discardRun(): string[] {
    this.#rewind();
    return this.#scratch?.discard() ?? [];
  }

  #keepWhatItLeft({ code }: Cell, outcome: Outcome): void {
    const hasRun = "status" in outcome && outcome.status === "passed" && !this.#data.areWanted;
    if (!(hasRun && this.#clean && this.#scratch)) return;
    this.#checkpoints.add(code, this.#clean.heap, this.#scratch.leavings());
  }

  /** Whether the request read a data file, or a package's file, that has yet to be fetched. */
  get #lacksFiles(): boolean {
    return this.#data.areWanted || Boolean(this.#absent?.areWanted);
  }

  #fetchFiles(): Promise<void> {
    if (!this.#data.areWanted) return this.#supply({ supply: "library", module: "" });
    this.#supplies.onFetching?.();
    return this.#data.fetchWanted();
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
    this.#door.pass({ op: "supplied", supply: need.supply, module: need.module });
    if (this.#clean) this.isolate();
  }

  /** Bytecode that a run wrote cannot be trusted, so the clean interpreter compiles it again. */
  #keepBytecode(paths: string[]): void {
    if (!paths.length) return;
    this.#supplies.onFetching?.();
    this.#door.pass({ op: "supplied", supply: "bytecode", module: paths.join("\n") });
    this.#rewind();
  }

  #rewind(): void {
    if (!this.#clean) return;
    const { module } = this.#booted;
    module.stackRestore(this.#clean.stack);
    module.HEAPU8.set(this.#clean.heap);
  }
}
