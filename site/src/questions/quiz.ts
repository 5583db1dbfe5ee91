/** A lesson's questions and predictions, and the answers that are kept for them. */

import { find, findAll, say } from "../pages/page";
import { Draft } from "../progress/store/drafts";
import type { AnswerRecord } from "../progress/store/format";
import { saved } from "../progress/store/lesson-work";
import { Question } from "./question";

type Kind = "questions" | "predictions";

function save(kind: Kind, id: string, last: string, right: boolean): void {
  saved.update((record) => {
    const at = Date.now();
    const first = { first: last, firstRight: right, firstAt: at, attempts: 0 };
    const earlier: Partial<AnswerRecord> & typeof first = record[kind][id] ?? first;
    record[kind][id] = {
      ...earlier,
      last,
      right,
      at,
      attempts: earlier.attempts + 1,
      doneAt: earlier.doneAt ?? (right ? at : undefined),
    };
  });
}

/** A prediction is made once. */
function close(form: HTMLFormElement): void {
  const hadFocus = form.contains(document.activeElement);
  find<HTMLFieldSetElement>(form, "fieldset").disabled = true;
  if (hadFocus) find(form, ".feedback").focus({ preventScroll: true });
}

function doneElsewhere(): HTMLElement {
  const note = document.createElement("p");
  note.className = "aside";
  note.textContent = say("lms.done_elsewhere");
  return note;
}

function mount(form: HTMLFormElement): void {
  const id = form.dataset.quiz ?? form.dataset.predict ?? "";
  const kind = "quiz" in form.dataset ? "questions" : "predictions";
  const draft = new Draft(kind, id);
  const question = new Question(form, {
    changed(answer) {
      draft.text = answer;
    },
    marked(answer, right) {
      save(kind, id, answer, right);
      if (draft.text === answer) draft.text = undefined;
    },
    shown(verdict) {
      if (kind === "questions") {
        const isDone = saved.read().questions[id]?.doneAt !== undefined;
        find(form, ".still-done").hidden = !isDone || verdict?.right !== false;
      } else if (verdict) close(form);
    },
  });
  const earlier = saved.read()[kind][id];
  const settled = earlier && (kind === "predictions" || draft.text === earlier.last);
  if (draft.text !== undefined && !settled) question.answer.value = draft.text;
  else if (earlier?.last) void question.restore(earlier.last, earlier.right);
  // An LMS records that a question was done on another device, but not the answer.
  else if (earlier) form.append(doneElsewhere());
  // The student began to answer before the page was listening.
  else if (form.dataset.form !== "order") draft.text = question.answer.value || undefined;
}

export function mountQuestions(): void {
  findAll<HTMLFormElement>(document, "[data-quiz], [data-predict]").forEach(mount);
}
