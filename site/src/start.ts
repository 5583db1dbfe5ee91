/** What every page does as it opens. */

import { mountClassroom } from "./classroom/classroom";
import { mountDialogs } from "./dialogs";
import { mountDownloads } from "./downloads";
import { mountCode } from "./exercise/exercise";
import { holdClicks } from "./held-clicks";
import { mountDocks } from "./lab/dock";
import { mountLabs } from "./lab/lab";
import { joinPlayer } from "./lms/inside";
import { mountOffline } from "./offline/register";
import { page } from "./page";
import { guardUnsavedWork } from "./progress/leaving";
import { mountMarks } from "./progress/marks";
import { sayWhyReloaded } from "./progress/reload";
import { saved } from "./progress/store";
import { mountQuestions } from "./questions/quiz";
import { startLabPython } from "./runtime/page/status";
import { mountUnfolding } from "./search/unfold";
import { mountTerms } from "./terms";
import { mountTheme } from "./theme";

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
  if (ownFiles) void import("./exercise/own-files").then((each) => each.mountOwnFiles(ownFiles));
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
  void mountMarks();
  sayWhyReloaded();
}
