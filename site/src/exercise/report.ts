/** What Python says about one run. It mirrors `Report` in core/run.py. */

/** A place in the editor. Columns count code points; without them, the whole line is meant. */
export interface Mark {
  line: number;
  message: string;
  columns: [number, number] | null;
}

/** How far a run got on the student's earlier code. The page only hands it back to Python. */
export interface Doubt {
  standing: number[];
  stuck: { lesson: string; name: string } | null;
}

export interface Report {
  status: "passed" | "failed" | "error" | "stopped";
  /** The outcome in a few words, and then the first piece of advice. */
  headline: string;
  advice: string;
  html: string;
  traceback: string;
  marks: Mark[];
  /** The code with pasted characters put right. */
  repaired: string | null;
  /** The functions that pass, or null if grading was not reached. */
  passed: string[] | null;
  mistakes: string[];
  doubt?: Doubt | null;
  /** This run on the reference did better than the one on the student's earlier code. */
  overrules?: boolean;
  /** A project is in training, and the worker holds its run so that it can be resumed. */
  held?: true;
  /** The page sets this on a report that ends or pauses a training. */
  trained?: true;
  /** What that training has made, as an .npz file in base64. */
  model?: string | null;
  /** The prompt at which the run ended, because nothing had been typed for it yet. */
  question?: string;
  /** For Step through, which checks its shape. */
  recording?: object;
}
