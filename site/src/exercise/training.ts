/** A project trains a slice at a time, in a worker that holds its run. Stop just stops asking. */

import { say } from "../pages/page";
import type { ResumeRequest } from "../runtime/messages";
import type { Report } from "./report";

/** After Stop, a step that takes longer than this is interrupted, and its training is lost. */
const PATIENCE_MS = 1500;

/** Ask the worker that holds the run to go on, or to hand over the model so far. */
type Ask = (op: ResumeRequest["op"], signal: AbortSignal) => Promise<Report>;

/**
 * Ask for one slice after another. `first` is the run's own report, which a resumed training lacks.
 * The last report is still `held` if Stop came before the end.
 */
export async function train(
  first: Report | undefined,
  ask: Ask,
  { signal, onTraining }: { signal: AbortSignal; onTraining?(report: Report): void },
): Promise<Report> {
  const interruption = new AbortController();
  signal.addEventListener("abort", () => setTimeout(() => interruption.abort(), PATIENCE_MS));
  let report = first ?? (await ask("resume", interruption.signal));
  const askUnlessStopped = () => (signal.aborted ? undefined : ask("resume", interruption.signal));
  let ahead = report.held && askUnlessStopped();
  while (report.held && ahead) {
    // One more request always waits, so that Python trains while the page cleans and draws a reply.
    const slice = ahead;
    ahead = askUnlessStopped();
    const shown = report;
    requestAnimationFrame(() => shown === report && !signal.aborted && onTraining?.(shown));
    // A worker that is lost says nothing of how far its run had got.
    report = { doubt: shown.doubt, overrules: shown.overrules, ...(await slice) };
  }
  if (report.held) report = await ask("pause", new AbortController().signal);
  if (!report.held) return report.passed ? { ...report, trained: true } : report;
  return { ...report, trained: true, headline: say("editor.paused"), advice: report.headline };
}
