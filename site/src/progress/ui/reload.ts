/** Reload the page after an import or a reset, and then tell the student what happened. */

import { notify } from "../../ui/notices";

export function reloadAndSay(message: string): void {
  history.replaceState({ ...history.state, message }, "");
  location.reload();
}

export function sayWhyReloaded(): void {
  const { message, ...rest } = history.state ?? {};
  if (!message) return;
  history.replaceState(rest, "");
  notify(message, { offerWork: Boolean(document.querySelector("[data-alone]")) });
}
