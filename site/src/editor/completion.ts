/**
 * Complete the names of NumPy and of the lesson's packages in the editor. CodeMirror's Python mode
 * completes the student's own names, and the built-ins.
 */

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
import { base, findAll, page } from "../pages/page";

/** By module, or by class: each member's name, parameters and summary. */
type Signatures = Record<string, [string, string, string][]>;

const ANY_VALUE = ["DataFrame", "Series", "ndarray"];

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

/** Modules by the names that they are given, even before their import is written. */
const USUAL: Record<string, string> = { np: "numpy", pd: "pandas", plt: "matplotlib.pyplot" };

/** The modules or classes whose members could follow `path.`, guessed from the code's text. */
function ownersOf(path: string, code: string): string[] {
  const [first = "", ...rest] = path.split(".");
  const imports = [
    ...[...code.matchAll(/^\s*import ([\w.]+)(?: as (\w+))?/gm)].map(([, module = "", alias]) =>
      alias ? [alias, module] : module.split(".", 1).concat(module.split(".", 1)),
    ),
    ...[...code.matchAll(/^\s*from ([\w.]+) import (\w+)/gm)].map(([, home, name]) => [
      name,
      `${home}.${name}`,
    ]),
    ...Object.entries(USUAL),
  ];
  const module = imports.find(([name]) => name === first)?.[1];
  if (module) return [[module, ...rest].join(".")];
  if (!/^\w+$/.test(path)) return ANY_VALUE;
  const assignments = [...code.matchAll(new RegExp(`^\\s*${path}\\s*=\\s*([\\w.]+)\\(`, "gm"))];
  const maker = assignments.at(-1)?.[1] ?? "";
  const called = maker.split(".").at(-1) ?? "";
  if (/^[A-Z]/.test(called)) return [called];
  if (called.startsWith("read_")) return ["DataFrame"];
  if (/^(np|numpy)\./.test(maker)) return ["ndarray"];
  if (/^ax(es|\d*)$/.test(path)) return ["Axes"];
  return /^fig(ure)?$/.test(path) ? ["Figure"] : ANY_VALUE;
}

async function completeMembers(context: CompletionContext): Promise<CompletionResult | null> {
  const dotted = context.matchBefore(/(?:\b[A-Za-z_][\w.]*|[)\]])\.\w*/);
  const importing = context.matchBefore(/from [\w.]+ import (\w+, *)*\w*/);
  const { name } = syntaxTree(context.state).resolveInner(context.pos, -1);
  const typed = importing ?? dotted;
  if (!typed || /String|Comment/.test(name)) return null;
  const start = typed.text.search(/\w*$/);
  // A cell can use what the editors above it have made.
  const code = [...starters(), context.state.doc.toString()].join("\n");
  const owners = importing
    ? typed.text.split(" ").slice(1, 2)
    : ownersOf(typed.text.slice(0, start - 1), code);
  const all = await loadSignatures();
  const options = new Map<string, Completion>();
  for (const [label, detail, info] of owners.flatMap((each) => all[each] ?? [])) {
    if (!options.has(label)) options.set(label, { label, detail, info: info || undefined });
  }
  return { from: typed.from + start, options: [...options.values()], validFor: /^\w*$/ };
}

const starters = () => findAll(document, "[data-starter]").map((each) => each.dataset.starter);

function acceptFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export const completion = [
  // Nothing is selected until the student asks, so Enter after `return w` starts a new line.
  autocompletion({ selectOnOpen: false, icons: false, interactionDelay: 0 }),
  pythonLanguage.data.of({ autocomplete: completeMembers }),
  Prec.high(keymap.of([{ key: "Tab", run: acceptFirst }])),
];
