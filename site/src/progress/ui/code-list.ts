/** Versions of some code, listed for the student to read. */

import { find, say } from "../../pages/page";
import type { Time, Version } from "../store/format";

export function dateOf(time: Time): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(time).toLocaleString(document.documentElement.lang, style);
}

/** Without `use`, the version can only be read and copied. */
export function versionItem({ code, at, verdict }: Version, use?: () => void): HTMLElement {
  const { content } = find<HTMLTemplateElement>(document, "#code-version");
  const item = find(content.cloneNode(true) as DocumentFragment, "details");
  const grade = verdict && say(verdict.passed ? "progress.passes" : "progress.does_not_pass");
  const lines = say("progress.lines", { count: code.trimEnd().split("\n").length });
  find(item, "summary").textContent = [at && dateOf(at), lines, grade].filter(Boolean).join(" · ");
  find(item, "pre").textContent = code;
  if (use) find(item, "button").onclick = use;
  else find(item, "button").remove();
  return item;
}
