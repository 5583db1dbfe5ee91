/** What a project's results offer beyond Python's report: Resume, and the model to download. */

import { page, say } from "../pages/page";
import { saveFile } from "../ui/saving";
import { canResume } from "./runner";

export { keep, recall } from "./kept-training";

interface Ending {
  /** An .npz file in base64. */
  model?: string | null;
  isPaused: boolean;
}

/** Without an `exercise`, the training is one from storage, which no worker holds. */
export function offers(exercise: string | undefined, { model, isPaused }: Ending): HTMLElement[] {
  const row = document.createElement("p");
  row.className = "help-buttons";
  const resumes = isPaused && exercise !== undefined && canResume(exercise);
  if (resumes) row.append(button("editor.resume", { action: "resume" }));
  if (model) row.append(downloadButton(model));
  const notice = document.createElement("p");
  notice.className = "advice";
  notice.textContent = say("editor.training_lost");
  return [...(isPaused && !resumes ? [notice] : []), ...(row.firstChild ? [row] : [])];
}

function button(words: string, data: Record<string, string>): HTMLButtonElement {
  const made = document.createElement("button");
  made.type = "button";
  made.textContent = say(words);
  Object.assign(made.dataset, data);
  return made;
}

function downloadButton(model: string): HTMLButtonElement {
  const made = button("editor.download_model", { downloadModel: "" });
  made.className = "quiet";
  made.onclick = () => {
    const bytes = Uint8Array.from(atob(model), (character) => character.charCodeAt(0));
    saveFile(new Blob([bytes]), `${page.lesson?.replace(/[/-]/g, "_")}_model.npz`);
  };
  return made;
}
