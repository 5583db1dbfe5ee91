/** A row of buttons for the keys that are hard to reach on a phone, such as brackets. */

import { insertBracket } from "@codemirror/autocomplete";
import { indentLess, indentMore, undo } from "@codemirror/commands";
import type { Command, EditorView } from "@codemirror/view";
import { find } from "../pages/page";

const COMMANDS: Record<string, Command> = { indent: indentMore, dedent: indentLess, undo };

/** As if typed: an opening bracket brings its partner, and a closing one steps over it. */
function type(view: EditorView, text: string): void {
  const { state } = view;
  const typed = { userEvent: "input.type", scrollIntoView: true };
  view.dispatch(insertBracket(state, text) ?? state.update(state.replaceSelection(text), typed));
}

export function connectKeys(cell: HTMLElement, view: EditorView): void {
  const row = find(cell, ".keys");
  // Moving the focus to a key would close the keyboard.
  row.onmousedown = (event) => event.preventDefault();
  row.onclick = ({ target }) => {
    const text = (target as Element).closest("button")?.value;
    if (!text) return;
    const command = COMMANDS[text];
    if (command) command(view);
    else type(view, text);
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
