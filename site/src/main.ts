/** The shell's entry. Python starts first, since everything else waits for it. */

import { mountCode } from "./exercise/exercise";
import { mountLabs } from "./lab/lab";
import { page } from "./page";
import { saved } from "./progress/store";
import { mountQuestions } from "./quiz";
import { startLabPython } from "./runtime/status";
import { mountTheme } from "./theme";

mountTheme();
if (page.lesson) {
  startLabPython();
  mountLabs();
  mountQuestions();
  mountCode();
  saved.update((record) => {
    record.visitedAt = Date.now();
  });
}
