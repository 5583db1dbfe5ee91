// Generated from py/tinkerbook/core/messages/. Edit that, and then run:
// PYTHONPATH=py .venv/bin/python tools/generate_messages.py

/** An object whose keys are an author's names, such as a lab's state. */
export type Json = Record<string, unknown>;

/** The reply to a request that has no result. */
export type Done = Record<never, never>;

/** One frame of a traceback. */
export interface Place {
  file: string;
  line: number;
  function: string;
}

/** An error in a lesson's code. */
export interface Problem {
  message: string;
  frames: Place[];
}

/** One thing that a student does. Its type says which details it has. */
export interface Event {
  type: string;
  name?: string;
  key?: string;
  value?: unknown;
  to?: unknown;
  by?: number[];
  frame?: unknown;
  at?: number[];
  play?: "start" | "on";
  state?: unknown;
  seconds?: number;
  /** The student has not let go yet, so the event is drawn but earns no task. */
  passing?: boolean;
}

/** All that a lab remembers. The page holds this, and sends it with each event. */
export interface SavedSession {
  state: Json;
  seen: Record<string, unknown[]>;
  challenge?: string;
  attempt?: Json;
}

export interface OpenLabRequest {
  op: "open_lab";
  draw: boolean;
}

export interface LabRequest {
  op: "lab";
  lab: string;
  /** Usually a SavedSession. It may come from a file or an older release, so Python checks it. */
  session?: unknown;
  event?: Event | null;
  done?: string[];
  guest?: boolean;
}

export interface ShowRequest {
  op: "show";
  lab: string;
  task: string;
}

export interface RehearseRequest {
  op: "rehearse";
  turn: number;
}

/** What the page shows of one control. */
export interface Display {
  value?: unknown;
  text?: string;
  unit?: string;
  html?: string;
  problem?: string;
}

export interface Drawing {
  session: SavedSession;
  view: string;
  description: string;
  challenge: string | null;
  locked: string[];
  controls: Record<string, Display>;
}

export interface Refusal {
  name: string;
  problem: string;
}

export interface Reaction {
  session: SavedSession;
  view: string;
  description: string;
  challenge: string | null;
  locked: string[];
  controls: Record<string, Display>;
  earned: string[];
  notes: Record<string, string>;
  changed: boolean;
  refusal: Refusal | null;
}

export interface BadLink {
  badLink: string;
}

export interface Solution {
  frames: Reaction[];
  captions: string[];
}

export type QuestionForm = "choice" | "multiple" | "order" | "number" | "text";

export interface OptionKey {
  id: string;
  right: boolean;
  /** In a typed question, the answer that this option matches. Null matches any other. */
  accepts: number | string | null;
}

export interface QuestionKey {
  form: QuestionForm;
  tolerance: number | null;
  /** In an ordering question, these are in the right order. */
  options: OptionKey[];
  /** The sentence that asks for a number. The answer may carry a unit that it names. */
  asks?: string;
}

export interface MarkRequest {
  op: "mark";
  key: QuestionKey;
  /** What was typed, or the ids of options with spaces between. */
  answer: string;
}

export interface Marked {
  right: boolean;
  /** The options whose explanations apply. */
  explains: string[];
}

export interface Unmarked {
  problem: string;
}

export type Status = "passed" | "failed" | "error" | "stopped";

export interface Stuck {
  lesson: string;
  name: string;
}

/** How far a run got, and the earlier function that it was in if it did not finish. */
export interface Doubt {
  standing: number[];
  stuck: Stuck | null;
}

export interface TypedLine {
  /** Null ends the input. */
  text: string | null;
  /** How long the student took over it. */
  seconds: number;
}

export interface Typing {
  /** The random seed, in hexadecimal. It stays the same from one answer to the next. */
  seed: string;
  answers: TypedLine[];
}

export interface KnownCause {
  function: string;
  line: number;
  /** The whole program, with the edits that make the function pass. */
  mended: string;
}

export interface OpenRunnerRequest {
  op: "open_runner";
}

export interface RunRequest {
  op: "run";
  code: string;
  exercise: string | null;
  /** For a cell that builds on others, the code of each of those. */
  above?: string[];
  /** The code that passed in each lesson that the exercise builds on. */
  earlier?: Record<string, string>;
  /** Set if a run on the earlier code did not pass. This run then uses the reference instead. */
  doubt?: Doubt;
  /** What the student has typed for `input()` so far. */
  typing?: Typing;
  /** What to record for Step through, in place of a run. If it is empty, Python chooses. */
  step?: string;
  /** What the page has found in this code, for Step through to open at. */
  causes?: KnownCause[];
}

/** Go on with the run that the worker holds. A `pause` takes no step, and asks for the model. */
export interface ResumeRequest {
  op: "resume" | "pause";
  code: string;
  exercise: string | null;
}

export interface DownloadRequest {
  op: "download";
  code: string;
  exercise: string | null;
  earlier?: Record<string, string>;
}

export interface CausesRequest {
  op: "find_causes";
  code: string;
  exercise: string;
  earlier: Record<string, string>;
  /** Those that a run's report left unexplained. */
  functions: string[];
  /** How long to search for. */
  seconds: number;
}

export interface CellsRequest {
  op: "import_ahead";
  cells: string[];
}

/** A place in the editor. */
export interface Mark {
  line: number;
  message: string;
  /** The start and the end, counted in code points. Without them, the whole line is meant. */
  columns: [number, number] | null;
}

/** What Python says about one run. */
export interface Report {
  status: Status;
  /** The outcome in a few words. */
  headline: string;
  /** The first piece of advice, as plain text for screen readers. */
  advice: string;
  html: string;
  traceback: string;
  marks: Mark[];
  /** The code with pasted characters put right, or with missing parts added. */
  repaired: string | null;
  /** The functions that pass, if grading was reached. */
  passed: string[] | null;
  mistakes: string[];
  /** The functions that may be at fault and that match no named mistake. */
  unexplained?: string[];
  doubt?: Doubt | null;
  /** This run on the reference did better than the one on the student's earlier code. */
  overrules?: boolean;
  /** A project is in training, and the worker holds its run so that it can be resumed. */
  held?: true;
  /** What a project has trained, as an .npz file in base64. */
  model?: string | null;
  /** The prompt at which the run ended, because nothing had been typed for it yet. */
  question?: string;
}

export interface FoundCause {
  function: string;
  line: number;
  mended: string;
  /** Its kind, such as `off_by_one`. */
  slip: string;
  /** As plain text, for the mark in the editor. */
  sentence: string;
  html: string;
}

export interface Causes {
  causes: FoundCause[];
}

export interface Download {
  /** The exercise, all that it builds on and its data, as one program. */
  file: string;
}

/** A variable's name, its kind and its value. */
export type Variable = [string, string, string];

/** A call in progress. Its variables are indexes into the recording's list, to save space. */
export interface Call {
  title: string;
  variables: number[];
  changed: number[];
}

export interface Step {
  line: number;
  note: string;
  /** What the code has printed since the step before. */
  printed: string;
  /** The calls in progress, with the innermost first. */
  calls: Call[];
}

/** Where things first go wrong. */
export interface Opening {
  /** Counted from 0. */
  step: number;
  /** Why Step through opens there. */
  note: string;
}

/** A run, line by line, for Step through. */
export interface Recording {
  steps: Step[];
  variables: Variable[];
  /** What can be stepped through, each as a name to ask for and a label. */
  choices: [string, string][];
  chosen: string;
  call: string;
  opening: Opening | null;
}

export interface Recorded {
  recording: Recording;
}

/** The worker is about to copy Python's memory, and will put it back after each request. */
export interface IsolateRequest {
  op: "isolate";
}

/** The worker has fetched what a request needed, or wants some bytecode compiled again. */
export interface SuppliedRequest {
  op: "supplied";
  supply: "library" | "native" | "bytecode";
  /** For bytecode, the paths of the files, each on a line. */
  module: string;
}

export interface Need {
  supply: "library" | "native";
  module: string;
}

/** An import needs a download. The worker makes it and asks again, so no page gets this. */
export interface Unfinished {
  needs: Need;
}

/** The operation raised an error. */
export interface Failure {
  error: Problem;
}

/** The request took the interpreter down with it. */
export interface Crash {
  crash: "recursion" | "exit" | "other";
  detail?: string;
  /** The line of the student's code that was running. */
  line?: number;
}

/** The worker lacks what the cells above this one leave, or the run that is to be resumed. */
export interface Behind {
  behind: true;
}

/** What the page can ask of Python. */
export interface Operations {
  lab: { request: LabRequest; reply: Reaction | BadLink };
  show: { request: ShowRequest; reply: Solution };
  open_lab: { request: OpenLabRequest; reply: Done };
  rehearse: { request: RehearseRequest; reply: Reaction | Done };
  mark: { request: MarkRequest; reply: Marked | Unmarked };
  open_runner: { request: OpenRunnerRequest; reply: Done };
  run: { request: RunRequest; reply: Report | Recorded };
  resume: { request: ResumeRequest; reply: Report };
  pause: { request: ResumeRequest; reply: Report };
  find_causes: { request: CausesRequest; reply: Causes };
  download: { request: DownloadRequest; reply: Download };
  import_ahead: { request: CellsRequest; reply: Done };
}
