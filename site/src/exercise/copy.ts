/** The Copy button of a call that a result shows. */

import { find, say } from "../pages/page";

const COPIED_MS = 1500;

/** The text is selected too, for browsers that refuse the clipboard. */
export async function copy(button: HTMLElement): Promise<void> {
  const code = find(button.closest(".call") ?? button, "pre");
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
  } catch {
    return;
  }
  button.textContent = say("editor.copied");
  setTimeout(() => (button.textContent = say("editor.copy")), COPIED_MS);
}
