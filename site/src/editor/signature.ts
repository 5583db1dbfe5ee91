/** While the student types a call, or after a tap inside one, show what the function takes. */

import { syntaxTree } from "@codemirror/language";
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import { calledAs } from "./completion";
import type { Definition, SyntaxNode } from "./definitions";

const show = StateEffect.define<Tooltip | null>();

const shown = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, changes }) {
    const effect = effects.find((each) => each.is(show));
    return effect ? effect.value : tooltip && { ...tooltip, pos: changes.mapPos(tooltip.pos) };
  },
  provide: (field) => showTooltip.from(field),
});

/** The brackets of the innermost call around the caret. */
function argumentsAround(state: EditorState): SyntaxNode | undefined {
  const { head, empty } = state.selection.main;
  let node: SyntaxNode | null = syntaxTree(state).resolveInner(head, -1);
  for (; node && empty; node = node.parent) {
    const isPast = head === node.to && node.lastChild?.name === ")";
    if (node.name === "ArgList" && node.parent?.name === "CallExpression" && !isPast) return node;
  }
  return undefined;
}

/** Split a signature at the commas that are not inside a default value. */
function parametersOf(signature: string): string[] {
  const parameters = [""];
  let depth = 0;
  for (const [piece] of signature.slice(1, -1).matchAll(/"[^"]*"|'[^']*'|./g)) {
    depth += Number("([{".includes(piece)) - Number(")]}".includes(piece));
    if (piece === "," && !depth) parameters.push("");
    else parameters[parameters.length - 1] += piece;
  }
  return parameters.map((each) => each.trim()).filter(Boolean);
}

/** The parameter that the argument at the caret is for, by its keyword or else by its position. */
function currentOf(parameters: string[], list: SyntaxNode, state: EditorState): string | undefined {
  const { head } = state.selection.main;
  const commas = list.getChildren(",").filter(({ to }) => to <= head);
  const argument = state.sliceDoc(commas.at(-1)?.to ?? list.from + 1, list.to);
  const keyword = /^\s*(\w+)\s*=(?!=)/.exec(argument)?.[1];
  if (keyword) return parameters.find((each) => /^\w+/.exec(each)?.[0] === keyword);
  const current = parameters
    .filter((each) => each !== "/")
    .find((each, index) => index === commas.length || each.startsWith("*"));
  return current === "*" ? undefined : current;
}

function render({ name, doc }: Definition, parameters: string[], current?: string): HTMLElement {
  const made = (tag: string, ...children: (Node | string)[]) => {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  };
  const listed = parameters.flatMap((each) => [", ", each === current ? made("b", each) : each]);
  const dom = made("div", made("code", `${name}(`, ...listed.slice(1), ")"), made("div", doc));
  dom.className = "signature";
  dom.role = "tooltip";
  return dom;
}

async function tooltipFor(state: EditorState): Promise<Tooltip | null> {
  const list = argumentsAround(state);
  const called = list && (await calledAs(state, state.sliceDoc(list.parent?.from, list.from)));
  if (!list || !called?.signature) return null;
  const parameters = parametersOf(called.signature);
  const current = currentOf(parameters, list, state);
  // Completions open below the line, so this goes above it if there is room.
  return {
    pos: state.selection.main.head,
    above: true,
    create: () => ({ dom: render(called, parameters, current) }),
  };
}

const follow = EditorView.updateListener.of(async (update) => {
  const { view, state } = update;
  const isOpen = Boolean(state.field(shown));
  // The arrow keys don't open it, or it would flicker on the way through the code.
  const opens = update.transactions.some((each) =>
    ["input.type", "input.complete", "delete", "select.pointer"].some((x) => each.isUserEvent(x)),
  );
  const hasMoved = update.docChanged || update.selectionSet || update.focusChanged;
  if (!opens && !(isOpen && hasMoved)) return;
  const tooltip = await (view.hasFocus ? tooltipFor(state) : null);
  const isCurrent = view.state.doc === state.doc && view.state.selection.eq(state.selection);
  if (isCurrent && (tooltip || isOpen)) view.dispatch({ effects: show.of(tooltip) });
});

// It only observes Escape, which also closes the completions and lets Tab leave the editor.
const closing = EditorView.domEventObservers({
  keydown({ key }, view) {
    if (key === "Escape" && view.state.field(shown)) view.dispatch({ effects: show.of(null) });
  },
});

export const signature = [shown, follow, closing];
