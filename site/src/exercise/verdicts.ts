/** Show the saved verdicts of a run from an earlier visit. */

import { find, findAll, say } from "../pages/page";
import type { Verdict } from "../progress/store/format";

/** `notRun` holds a blank verdict for each function. Only names are saved, never mark-up. */
export function recalledVerdicts(notRun: Element, verdict?: Verdict): DocumentFragment {
  const results = new DocumentFragment();
  results.append(...notRun.cloneNode(true).childNodes);
  if (!verdict) return results;
  for (const each of findAll(results, ".verdict")) {
    const name = find(each, "code").textContent;
    const passed = verdict.functions.includes(name);
    const isNew = verdict.passed && !passed;
    const state = passed ? "passed" : isNew ? "unwritten" : "failed";
    Object.assign(each.dataset, { function: name, verdict: state });
    const words = passed ? "progress.passes" : isNew ? "revised.new" : "progress.does_not_pass";
    find(each, ".verdict-state").textContent = say(words);
  }
  if (results.querySelector('[data-verdict="unwritten"]')) results.prepend(offerToAdd());
  return results;
}

/** The outcome of that run. It says nothing of an exercise that has gained or lost a function. */
export function recalledOutcome(notRun: Element, verdict: Verdict) {
  const passes = functionsIn(notRun).every((name) => verdict.functions.includes(name));
  if (passes !== verdict.passed) return { status: "idle", headline: say("revised.changed") };
  const status = passes ? "passed" : "failed";
  return { status, headline: say(`progress.last_run_${status}`) };
}

/** What the exercise grades today. Its results must not yet show a run. */
export function functionsIn(notRun: Element): string[] {
  return findAll(notRun, ".verdict-title code").map((name) => name.textContent);
}

function offerToAdd(): HTMLElement {
  const button = document.createElement("button");
  button.type = "button";
  button.dataset.action = "add-missing";
  button.textContent = say("revised.add");
  return button;
}
