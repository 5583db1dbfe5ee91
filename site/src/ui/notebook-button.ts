/** The button that downloads the lesson as a notebook. Its code is fetched when it is pressed. */

import { find, findAll } from "../pages/page";

export function mountDownloads(): void {
  for (const button of findAll(document, "[data-notebook]")) {
    const failure = find(document, ".lesson-downloads [role=alert]");
    button.addEventListener("click", async () => {
      failure.hidden = true;
      try {
        const { downloadNotebook } = await import("../exercise/notebook");
        await downloadNotebook(button.dataset.notebook ?? "");
      } catch (error) {
        console.warn(error);
        failure.hidden = false;
      }
    });
  }
}
