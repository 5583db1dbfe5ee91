import type { Report as PythonReport } from "../runtime/messages";

/** How a run ended: what Python says about it, and what the page adds. */
export interface Report extends PythonReport {
  /** This report ends or pauses a training. */
  trained?: true;
  /** For Step through, which checks its shape. */
  recording?: object;
}
