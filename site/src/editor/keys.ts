/** The row of keys that a phone's keyboard hides away. */

import { indentLess, indentMore } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { find } from "../page";

export function connectKeys(cell: HTMLElement, view: EditorView): void {
  const row = find(cell, ".keys");
  // Moving the focus to a key would close the keyboard.
  row.onmousedown = (event) => event.preventDefault();
  row.onclick = ({ target }) => {
    const text = (target as Element).closest("button")?.value;
    if (!text) return;
    if (text === "indent") indentMore(view);
    else if (text === "dedent") indentLess(view);
    else view.dispatch(view.state.replaceSelection(text), { userEvent: "input.type" });
    view.focus();
  };
}

// The keyboard covers the foot of the page, where the row sticks, so the row rises with it.
function followKeyboard(this: VisualViewport): void {
  const covered = this.scale > 1 ? 0 : innerHeight - this.height - this.offsetTop;
  document.documentElement.style.setProperty("--keyboard", `${Math.max(0, covered)}px`);
}
window.visualViewport?.addEventListener("resize", followKeyboard);
window.visualViewport?.addEventListener("scroll", followKeyboard);
