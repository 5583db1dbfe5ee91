/** Messages to the student that belong to no one part of the page. */

import { find, say } from "./page";

const QUIET_MS = 600;
let pending: ReturnType<typeof setTimeout> | undefined;

/** Tell screen readers. A burst of changes is announced once, when it settles. */
export function announce(text: string): void {
  clearTimeout(pending);
  pending = setTimeout(() => {
    find(document, "#announcer").textContent = text;
  }, QUIET_MS);
}

/** Show a message until it is dismissed. */
export function notify(text: string): void {
  const notice = document.createElement("p");
  const dismiss = document.createElement("button");
  dismiss.textContent = say("shell.dismiss");
  dismiss.onclick = () => notice.remove();
  notice.className = "notice";
  notice.append(text, dismiss);
  find(document, "#notices").append(notice);
}
