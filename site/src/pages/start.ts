/** What every page does as it opens. */

import { mountClassroom } from "../classroom/classroom";
import { mountCode } from "../exercise/exercise";
import { mountDocks } from "../lab/dock";
import { mountLabs } from "../lab/lab";
import { joinPlayer } from "../lms/inside";
import { mountOffline } from "../offline/register";
import { saved } from "../progress/store/lesson-work";
import { guardUnsavedWork } from "../progress/ui/leaving";
import { mountLessonTicks } from "../progress/ui/lesson-ticks";
import { sayWhyReloaded } from "../progress/ui/reload";
import { mountQuestions } from "../questions/quiz";
import { startLabPython } from "../runtime/page/status";
import { mountUnfolding } from "../search/unfold";
import { mountDialogs } from "../ui/dialogs";
import { holdClicks } from "../ui/held-clicks";
import { mountDownloads } from "../ui/notebook-button";
import { mountTerms } from "../ui/terms";
import { mountTheme } from "../ui/theme";
import { page } from "./page";

/** Resolves when the page shows its saved work. */
export function start(): Promise<void> {
  const mounted = saved.open().then(joinPlayer).then(mountWork);
  mountTheme();
  if (page.lesson) {
    startLabPython(mounted);
    void holdClicks(mounted);
    guardUnsavedWork();
    mountClassroom();
    mountDownloads();
    mountUnfolding();
    mountTerms();
  }
  const ownFiles = document.querySelector<HTMLElement>("#own-files");
  if (ownFiles) void import("../exercise/own-files").then((each) => each.mountOwnFiles(ownFiles));
  mountOffline();
  mountDialogs();
  return mounted;
}

function mountWork(): void {
  if (page.lesson) {
    mountLabs();
    mountDocks();
    mountQuestions();
    mountCode();
    saved.visit();
  }
  void mountLessonTicks();
  sayWhyReloaded();
}
