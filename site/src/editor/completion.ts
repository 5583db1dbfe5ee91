/**
 * Complete names in the editor, each with its parameters and docstring. CodeMirror's Python mode
 * finds the code's own names and the built-ins, and this adds what follows a dot or an `import`.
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
import { globalCompletion, localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { type EditorState, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { base, findAll, page } from "../pages/page";
import { type Definition, definitions } from "./definitions";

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
  const { state } = context;
  const owners = importing
    ? typed.text.split(" ").slice(1, 2)
    : ownersOf(typed.text.slice(0, start - 1), codeAround(state));
  const options = new Map<string, Completion>();
  for (const each of [...(await inPackages(owners)), ...inClasses(owners, state)]) {
    if (!options.has(each.name)) options.set(each.name, { label: each.name, ...details(each) });
  }
  return { from: typed.from + start, options: [...options.values()], validFor: /^\w*$/ };
}

function completeNames(context: CompletionContext): CompletionResult | null {
  const result = localCompletionSource(context);
  if (!result) return null;
  const known = definitions(context.state);
  const options = result.options.map((each) => ({ ...each, ...details(known.get(each.label)) }));
  return { ...result, options };
}

const details = (of?: Definition) => of && { detail: of.signature, info: of.doc || undefined };

async function inPackages(owners: string[]): Promise<Definition[]> {
  const all = await loadSignatures();
  const entries = owners.flatMap((each) => all[each] ?? []);
  return entries.map(([name, signature, doc]) => ({ name, signature, doc }));
}

/** The members of the classes that the code defines, or imports from earlier lessons. */
function inClasses(owners: string[], state: EditorState): (Definition & { owner: string })[] {
  return [...definitions(state).values()]
    .filter(({ name }) => owners === ANY_VALUE || name === owners[0]?.split(".").at(-1))
    .flatMap(({ name, members = [] }) => members.map((each) => ({ ...each, owner: name })));
}

/** The function that the text before a call's bracket stands for, unless that is in doubt. */
export async function calledAs(state: EditorState, text: string): Promise<Definition | undefined> {
  const [, path, name] = /^(.+)\.(\w+)$/s.exec(text) ?? [];
  if (!path) return definitions(state).get(text);
  const owners = ownersOf(path, codeAround(state));
  const ofPackage = (await inPackages(owners)).find((each) => each.name === name);
  if (ofPackage) return owners === ANY_VALUE ? undefined : ofPackage;
  const [method, another] = inClasses(owners, state).filter((each) => each.name === name);
  return method && !another ? { ...method, name: `${method.owner}.${name}` } : undefined;
}

/** A cell can use what the editors above it have made. */
const codeAround = (state: EditorState) => [...starters(), state.doc.toString()].join("\n");

const starters = () => findAll(document, "[data-starter]").map((each) => each.dataset.starter);

function acceptFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export const completion = [
  // Nothing is selected until the student asks, so Enter after `return w` starts a new line.
  autocompletion({ selectOnOpen: false, icons: false, interactionDelay: 0 }),
  [completeNames, globalCompletion, completeMembers].map((autocomplete) =>
    pythonLanguage.data.of({ autocomplete }),
  ),
  Prec.high(keymap.of([{ key: "Tab", run: acceptFirst }])),
];
