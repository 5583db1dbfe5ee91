/** The page's end of offline use. */

import { base, page } from "../page";
import { labIdle, pauseInWork } from "../runtime/status";
import { type Settled, siteCacheName } from "./contract";

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register(new URL("sw.js", base));
  // The browser keeps a script's compiled code once it has come through the service worker. Doing
  // that now spares the next lesson the work.
  const compileGlue = () => import(new URL(page.runtime.glue, base).href);
  navigator.serviceWorker.oncontrollerchange = () =>
    pauseInWork()
      .then(compileGlue)
      .catch(() => {});
  const { active } = registration;
  // The browser's own check for a new deploy may come much later.
  if (active) await registration.update().catch(() => {});
  active?.postMessage({ runtime: page.runtime.hash } satisfies Settled);
}

/** A built site may once have been served from the address that a preview has now. */
async function unregister(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration(base);
  if (registration?.scope === base.href) await registration.unregister();
  await caches.delete(siteCacheName(base.href));
}

/** It waits for Python and for a pause, so that it never delays an answer. */
export function mountOffline(): void {
  // Where service workers are missing or blocked, the site works online.
  labIdle.then(page.offline ? register : unregister).catch(() => {});
}
