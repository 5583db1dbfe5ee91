/** CodeMirror, set up for a beginner's Python. This module is fetched on demand. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { say } from "../pages/page";
import type { Mark } from "../runtime/messages";
import { colours } from "./colours";
import { completion } from "./completion";
import { connectKeys } from "./keys";
import { signature } from "./signature";

// The toolbar sticks to the foot of the window, and must not cover the caret.
const TOOLBAR_PX = 100;

const pointer = new Compartment();
const NEXT_LINE = Decoration.line({ class: "next-line" });

const shared = [
  pythonLanguage,
  pointer.of([]),
  colours,
  completion,
  signature,
  history(),
  EditorView.scrollMargins.of(() => ({ bottom: TOOLBAR_PX })),
  lineNumbers(),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
  EditorState.phrases.of({
    Completions: say("editor.completions"),
    "Control character": say("editor.hidden_character"),
  }),
];

export class Editor {
  #view: EditorView;

  /** Takes the place of `plain`, with its label, focus and caret. */
  constructor(host: HTMLElement, plain: HTMLElement, code: string, onEdit: (code: string) => void) {
    const caret = caretIn(plain);
    const label = plain.getAttribute("aria-label") ?? "";
    this.#view = new EditorView({
      doc: code,
      extensions: [
        shared,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) onEdit(state.doc.toString());
        }),
      ],
    });
    plain.replaceWith(this.#view.dom);
    connectKeys(host.parentElement ?? host, this.#view);
    if (caret) {
      const [anchor, head] = caret.map((at) => Math.min(at, this.#view.state.doc.length));
      this.#view.dispatch({ selection: { anchor: anchor ?? 0, head } });
      this.#view.focus();
    }
  }

  replace(code: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: code };
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.mark([]);
  }

  mark(marks: Mark[]): void {
    const { state } = this.#view;
    const diagnostics = marks.map((mark) => diagnostic(state.doc, mark));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** Only the editor scrolls, so that the controls beside it stay where they are. */
  pointAt(line: number): void {
    const { state, scrollDOM } = this.#view;
    const from = line ? state.doc.line(Math.min(line, state.doc.lines)).from : undefined;
    const marks = Decoration.set(from === undefined ? [] : NEXT_LINE.range(from));
    this.#view.dispatch({ effects: pointer.reconfigure(EditorView.decorations.of(marks)) });
    if (from === undefined) return;
    const { top, height } = this.#view.lineBlockAt(from);
    const above = top - scrollDOM.scrollTop;
    if (above < height || above > scrollDOM.clientHeight - 3 * height) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
    }
  }
}

function diagnostic(doc: Text, { line: number, columns, message }: Mark): Diagnostic {
  const { from, to, text } = doc.line(Math.min(number, doc.lines));
  const at = (column: number) => from + [...text].slice(0, column).join("").length;
  const range = columns
    ? { from: at(columns[0]), to: at(columns[1]) }
    : { from: to - text.trimStart().length, to };
  return { ...range, message, severity: "error" };
}

/** The two ends of the selection, if the element has the focus. */
function caretIn(element: HTMLElement): number[] | undefined {
  const selection = getSelection();
  if (document.activeElement !== element) return undefined;
  if (!selection?.rangeCount || !element.contains(selection.anchorNode)) return [0];
  const selected = selection.getRangeAt(0);
  const before = document.createRange();
  before.selectNodeContents(element);
  before.setEnd(selected.startContainer, selected.startOffset);
  const start = before.toString().length;
  return [start, start + selected.toString().length];
}
