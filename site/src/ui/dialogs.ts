/** The masthead's dialogs. Their code is fetched when one is first opened. */

import { find, findAll, say } from "../pages/page";

const modules = {
  search: () => import("../search/dialog"),
  work: () => import("../progress/ui/dialog"),
};

export function mountDialogs(): void {
  for (const [name, load] of Object.entries(modules)) {
    const dialog = find<HTMLDialogElement>(document, `#${name}-dialog`);
    find(document, `[data-opens=${name}]`).onclick = async () => {
      // It opens at once, or a phone would not bring up its keyboard.
      dialog.showModal();
      dialog.querySelector<HTMLElement>("[type=search]")?.focus();
      dialog.dataset.state = "loading";
      try {
        await (await load()).opened();
        dialog.dataset.state = "ready";
      } catch {
        find(dialog, "[role=status]").textContent = say("progress.not_loaded");
      }
    };
  }
  for (const dialog of findAll<HTMLDialogElement>(document, ".sheet")) {
    // A press on the backdrop closes it. Its content is in a child, so is never the target.
    dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
    for (const button of findAll(dialog, "[data-closes]")) button.onclick = () => dialog.close();
  }
}
