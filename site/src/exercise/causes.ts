/** After a failed run, ask Python for its causes, and show each under its function's verdict. */

import { findAll } from "../pages/page";
import type { SavedCode } from "../progress/store/code";
import type { FoundCause } from "../runtime/messages";
import { announce } from "../ui/notices";
import type { Report } from "./report";
import { findCauses } from "./runner";

// With the time to prove a patch and to draw it, a cause comes within three seconds.
const SEARCH_SECONDS = 2.2;

export interface Failure {
  root: HTMLElement;
  results: HTMLElement;
  saved: SavedCode;
  code: string;
  report: Report;
  /** The code has changed, or is being run again. */
  signal: AbortSignal;
}

export async function explain(failure: Failure): Promise<FoundCause[]> {
  const { root, code, report, signal } = failure;
  // A run that overruled the student's earlier code was graded on the reference.
  const usesOwn = root.querySelector("[data-builds-on]") && !report.overrules;
  const earlier = usesOwn ? await (await import("./growing")).ownCode(root) : {};
  const exercise = root.dataset.file ?? "";
  const functions = report.unexplained ?? [];
  const causes = await findCauses(
    { exercise, code, earlier, functions, seconds: SEARCH_SECONDS },
    signal,
  );
  if (signal.aborted) return [];
  const shown = causes.map((cause) => show(cause, failure));
  if (shown[0]) announce(shown[0].querySelector("p")?.textContent ?? "");
  return causes;
}

function show(cause: FoundCause, { results, saved }: Failure): HTMLElement {
  const element = document.createElement("div");
  element.className = "cause";
  Object.assign(element.dataset, { cause: cause.slip, line: cause.line });
  element.innerHTML = cause.html;
  const key = `${cause.function} change`;
  const countAsHint = () =>
    saved.update((record) => ({ ...record, hints: { [key]: Date.now(), ...record.hints } }));
  element.querySelector("details")?.addEventListener("toggle", countAsHint, { once: true });
  const verdict = findAll(results, ".verdict").find(
    ({ dataset }) => dataset.function === cause.function,
  );
  const checks = verdict?.querySelector(".checks");
  if (checks) checks.after(element);
  else results.append(element);
  return element;
}
