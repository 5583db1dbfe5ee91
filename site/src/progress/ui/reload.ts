/** Saved work that was replaced reaches the labs and editors by a reload. */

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
