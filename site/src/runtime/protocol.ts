/** What passes between the page and a worker. Addresses are relative to the site's root. */

import type { RequestTo } from "./operations";
import type { StopLine } from "./stop-line";

export interface RuntimeFile {
  url: string;
  /** Bytes on the wire, with those of its light half. */
  size: number;
  /** For a file that is sent in halves: the one that a lab can start on. `url` then has the other. */
  light?: RuntimeFile;
}

export interface RuntimeFiles {
  worker: string;
  /** Pyodide's JavaScript half. */
  glue: string;
  wasm: RuntimeFile;
  /** Bytecode of what Python imports to start. */
  stdlib: RuntimeFile;
  /** NumPy's two start-up libraries. */
  native: RuntimeFile;
  /** Bytecode of NumPy and the engine. */
  modules: RuntimeFile;
  /** Everything else that can be imported, as source. Fetched when something asks for it. */
  library: RuntimeFile;
  /** Names the snapshot; it changes with any of the above. */
  hash: string;
  /** The path that these are kept under on the device, if other sites share them. */
  keptUnder?: string;
}

/** What one step of loading a lesson's packages touches. */
export interface Layer {
  /** Its native libraries and data. */
  kept: RuntimeFile;
  /** The bytecode of its imports, which a snapshot makes needless. */
  code: RuntimeFile;
}

export interface Packages {
  /** First a stand-in for every file, then each package's usual work, then the lesson's imports. */
  layers: Layer[];
  /** How many of the layers are not this lesson's alone. Those go into a snapshot. */
  shared: number;
  /** Names that snapshot. */
  hash: string;
  /** The usual work of the course's other packages, in order, each with its place in `whole`. */
  reserve: { wheel: number; layer: Layer }[];
  /** Each wheel in full, for what the layers lack. */
  whole: string[];
  /** The places in `whole` of all that a top-level module needs. */
  needs: Record<string, number[]>;
  /** Whether the labs use them too. */
  inLab: boolean;
}

export type Role = "lab" | "spare" | "runner" | "snapshot" | "package-snapshot" | "supplier";

export interface Start {
  role: Role;
  base: string;
  runtime: RuntimeFiles;
  packs: string[];
  packages: Packages | null;
  withoutSnapshot: boolean;
  /** Whether the light halves will do. */
  mayBeLight?: boolean;
}

export interface Ask {
  request: RequestTo;
  /** Seconds until Python is interrupted. */
  timeLimit: number;
  /** The fence's frame adds this. */
  stopLine?: StopLine;
}

/** The supplier's first message: what the fenced worker is made from. Its port comes with it. */
export interface Script {
  type: "script";
  text: string;
  /** The name of the snapshot to start from. */
  snapshot?: string;
}

/** What Python was started from. */
export type Origin = "light" | "normal" | "snapshot" | "spare";

export type FromWorker =
  | { type: "progress"; fraction: number }
  | { type: "ready"; from: Origin; memory: number }
  /** This worker cannot go on, through no fault of the request. An ordinary one can. */
  | { type: "unfit" }
  /** A failed restore leaves the worker unusable, so a new one must start normally. */
  | { type: "snapshot-failed" }
  /** Python is running, and would hear a Stop. Inside one long C call it would not. */
  | { type: "listening" }
  | { type: "output"; text: string }
  /** The request needs more of the library. It will start again, so its output is void. */
  | { type: "fetching" }
  | { type: "restarted" }
  /** The run has touched JavaScript, which no rewind undoes, so the worker must not be used again. */
  | { type: "spoilt" }
  /** Of the memory, `settled` bytes hold Python and its imports, which a new worker would need too. */
  | { type: "reply"; reply: object; memory: number; settled: number }
  | { type: "failed"; reason: string };
