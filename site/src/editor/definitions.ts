/** The functions and classes that an editor's code defines, or imports from earlier lessons. */

import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { find, findAll } from "../pages/page";

export type SyntaxNode = ReturnType<typeof syntaxTree>["topNode"];

export interface Definition {
  name: string;
  /** With its brackets. It is empty for what can't be called. */
  signature: string;
  doc: string;
  members?: Definition[];
}

const PARSING_MS = 30;

/** By name. The code's own definitions are read as they stand now, and hide imported ones. */
export function definitions(state: EditorState): Map<string, Definition> {
  const tree = ensureSyntaxTree(state, state.doc.length, PARSING_MS) ?? syntaxTree(state);
  const text = (node?: SyntaxNode | null) => (node ? state.sliceDoc(node.from, node.to) : "");
  const all = [...imported(state.doc.toString()), ...definedIn(tree.topNode, text)];
  return new Map(all.map((each) => [each.name, each]));
}

/** The page lists these above the editor, so they need no download. See exercise.html. */
function imported(code: string): Definition[] {
  const read = (code: Element, doc?: Element | null): Definition => {
    const [, name = "", signature = ""] = /^\.?([^(]*)(.*)/s.exec(code.textContent ?? "") ?? [];
    return { name, signature, doc: doc?.textContent ?? "" };
  };
  const imports = code.match(/^from \w+ import (\([^)]*|.*)/gm)?.join(" ") ?? "";
  const names = new Set(imports.split(/[\s(,]+/));
  return findAll(document, "[data-imported]")
    .filter(({ dataset }) => names.has(dataset.imported ?? "") || names.has("*"))
    .map((fold) => ({
      ...read(find(fold, "summary"), fold.querySelector(":scope > pre")),
      members: findAll(fold, "li > code")
        .filter((each) => each.textContent?.startsWith("."))
        .map((each) => read(each, each.nextElementSibling)),
    }));
}

type TextOf = (node?: SyntaxNode | null) => string;

function definedIn(parent: SyntaxNode, text: TextOf, areMethods = false): Definition[] {
  return parent.getChildren("Statement").flatMap((statement) => {
    const node = statement.name === "DecoratedStatement" ? statement.lastChild : statement;
    const body = node?.getChild("Body");
    if (!body || !node?.name.endsWith("Definition")) return [];
    const name = text(node.getChild("VariableName"));
    const doc = docstring(body, text);
    if (node.name === "ClassDefinition") {
      const members = definedIn(body, text, true);
      const signature = members.find((each) => each.name === "__init__")?.signature ?? "";
      return { name, signature, doc, members: members.filter((each) => each.name[0] !== "_") };
    }
    const decorators = statement.getChildren("Decorator").map(text).join();
    const written = text(node.getChild("ParamList")).replace(/\s*\n\s*/g, " ");
    const isBound = areMethods && !decorators.includes("staticmethod");
    const signature = isBound ? written.replace(/^\(\s*\w+[^,)]*,?\s*/, "(") : written;
    return { name, signature: /property|\.setter/.test(decorators) ? "" : signature, doc };
  });
}

/** A line for each paragraph, as on the page. */
function docstring(body: SyntaxNode, text: TextOf): string {
  const first = body.getChild("Statement");
  const string = first?.name === "ExpressionStatement" ? first.firstChild : null;
  if (string?.name !== "String") return "";
  const inside = /^\w*("""|'''|"|')(.*)\1$/s.exec(text(string))?.[2] ?? "";
  const paragraphs = inside.trim().split(/\n\s*\n/);
  return paragraphs.map((each) => each.trim().replace(/\s+/g, " ")).join("\n");
}
