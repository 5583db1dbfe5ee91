/** Register the service worker, retry until the course is downloaded, and show the status. */

import { base, find, page, say } from "../pages/page";
import { labIdle, pauseInWork } from "../runtime/page/status";
import { type Settled, siteCacheName } from "./contract";
import { installNewest, ownRegistration } from "./installing";

type Status = "absent" | "saving" | "interrupted" | "ready" | "unavailable";

/** After the last of these, only a regained connection or another page tries again. */
const RETRY_SECONDS = [1, 2, 4, 8, 15, 30, 60, 120, 240];

function show(status: Status): void {
  document.documentElement.dataset.offline = status;
  find(document, "#offline-status").textContent = say(`offline.${status}`);
}

/** A worker is active only once it has a whole copy, which serves until a newer one is whole. */
async function showReadyOr(otherwise: Status): Promise<void> {
  show((await ownRegistration())?.active ? "ready" : otherwise);
}

function nextChance(seconds: number | undefined): Promise<unknown> {
  return new Promise((resolve) => {
    addEventListener("online", resolve, { once: true });
    if (seconds) setTimeout(resolve, seconds * 1000);
  });
}

async function keepCourse(): Promise<void> {
  // The browser caches a script's compiled code once it has come through the service worker.
  // Importing it now saves the next lesson from compiling it.
  const compileGlue = () => import(new URL(page.runtime.glue, base).href);
  navigator.serviceWorker.oncontrollerchange = () =>
    pauseInWork()
      .then(compileGlue)
      .catch(() => {});
  for (let failures = 0; ; failures++) {
    const installed = await installNewest().catch(() => false);
    await showReadyOr("interrupted");
    (await ownRegistration())?.active?.postMessage({
      runtime: page.runtime.hash,
    } satisfies Settled);
    if (installed) return;
    await nextChance(RETRY_SECONDS[failures]);
  }
}

async function keepAndTell(): Promise<void> {
  await showReadyOr(page.lesson ? "saving" : "absent");
  // The download waits for Python and for a pause, so that it never delays an answer.
  if (page.lesson) return labIdle.then(keepCourse);
  await navigator.serviceWorker.ready; // A lesson in another tab may finish it.
  await showReadyOr("absent");
}

/** A built site may once have been served from the address that a preview has now. */
async function unregister(): Promise<void> {
  await (await ownRegistration())?.unregister();
  await caches.delete(siteCacheName(base.href));
}

export function mountOffline(): void {
  // Where service workers are missing or blocked, the site works online.
  if (page.offline) keepAndTell().catch(() => show("unavailable"));
  else labIdle.then(unregister).catch(() => {});
}
