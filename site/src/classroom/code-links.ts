/** Links to an exercise, which may carry code. It is shown first, and used only if accepted. */

import { find, findAll } from "../pages/page";
import { announce, notify } from "../ui/notices";

export function linkToCode(exercise: string, code?: string): URL {
  const link = new URL(location.pathname, location.origin);
  const parameters = new URLSearchParams({ exercise });
  // The length comes before the code, so a link that was cut short can be detected.
  if (code !== undefined) parameters.set("length", String(code.length));
  if (code !== undefined) parameters.set("code", code);
  link.hash = parameters.toString();
  return link;
}

/** `use` puts code in an exercise's editor, and keeps what was there. */
export function openCodeLink(use: (exercise: HTMLElement, code: string) => void): void {
  const asked = new URLSearchParams(location.hash.slice(1));
  const dialog = find<HTMLDialogElement>(document, "#shared-code-dialog");
  const offer = find(dialog, ".shared-code");
  const exercise = findAll(document, "[data-exercise]").find(
    ({ dataset }) => dataset.exercise === asked.get("exercise"),
  );
  const code = asked.get("code");
  const isCut = asked.has("length") && code?.length !== Number(asked.get("length"));
  exercise?.scrollIntoView();
  if (!exercise) notify(offer.dataset.missing ?? "");
  else if (isCut) notify(offer.dataset.cut ?? "", { lasting: true });
  else if (code !== null) {
    find(offer, "pre").textContent = code;
    find(offer, ".primary").onclick = () => {
      use(exercise, code);
      dialog.close();
      announce(offer.dataset.used ?? "");
    };
    dialog.onclose = () => history.replaceState(null, "", location.pathname + location.search);
    dialog.showModal();
  }
}
