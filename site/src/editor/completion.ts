/** Completion of NumPy's names. The Python mode supplies the student's own, and the built-ins. */

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { pythonLanguage } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { base, page } from "../page";

/** By module, and for "ndarray": each member's name, parameters and summary. */
type Signatures = Record<string, [string, string, string][]>;

let signatures: Promise<Signatures> | undefined;

function loadSignatures(): Promise<Signatures> {
  signatures ??= fetch(new URL(page.assets.numpy ?? "", base))
    .then((response) => response.json())
    .catch(() => {
      signatures = undefined;
      return {};
    });
  return signatures;
}

/** The NumPy module that a dotted name stands for. Anything not imported is taken for an array. */
function ownerOf(path: string, code: string): string {
  const [first = "", ...rest] = path.split(".");
  const imports = code.matchAll(/^\s*import ([\w.]+)(?: as (\w+))?/gm);
  const found = [...imports].find(([, module, alias]) => (alias ?? module) === first);
  const module = found?.[1] ?? (first === "np" ? "numpy" : undefined);
  return module ? [module, ...rest].join(".") : "ndarray";
}

async function completeNumpy(context: CompletionContext): Promise<CompletionResult | null> {
  const typed = context.matchBefore(/(?:\b[A-Za-z_][\w.]*|[)\]])\.\w*/);
  const { name } = syntaxTree(context.state).resolveInner(context.pos, -1);
  if (!typed || /String|Comment/.test(name)) return null;
  const dot = typed.text.lastIndexOf(".");
  const owner = ownerOf(typed.text.slice(0, dot), context.state.doc.toString());
  const options = (await loadSignatures())[owner]?.map(
    ([label, detail, info]): Completion => ({ label, detail, info: info || undefined }),
  );
  return options ? { from: typed.from + dot + 1, options, validFor: /^\w*$/ } : null;
}

function acceptFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export const completion = [
  // Nothing is selected until the student asks, so Enter after `return w` starts a new line.
  autocompletion({ selectOnOpen: false, icons: false, interactionDelay: 0 }),
  pythonLanguage.data.of({ autocomplete: completeNumpy }),
  Prec.high(keymap.of([{ key: "Tab", run: acceptFirst }])),
];
