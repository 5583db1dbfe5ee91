/** One attempt to put the newest deploy's service worker in charge. */

import { base } from "../pages/page";
import { pauseInWork } from "../runtime/page/status";
import { TAKE_OVER } from "./contract";

const HANDOVER_MS = 2000;

/** The worker that this page last asked to take over. */
let asked: ServiceWorker | undefined;

/** This course's service worker registration, and not that of a site in a parent folder. */
export async function ownRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  const registration = await navigator.serviceWorker.getRegistration(base);
  return registration?.scope === base.href ? registration : undefined;
}

/** Whether it is in charge now. Files that an earlier attempt kept are not downloaded again. */
export async function installNewest(): Promise<boolean> {
  const { installing, waiting } = await startInstalling();
  const newest = installing ?? waiting;
  return !newest || takesOver(newest);
}

async function startInstalling(): Promise<ServiceWorkerRegistration> {
  const register = (script: string) => navigator.serviceWorker.register(new URL(script, base));
  const registration = await ownRegistration();
  if (!registration) return register("sw.js");
  if (registration.installing) return registration;
  // This worker was asked to take over and is still waiting. Chromium ignores a second
  // skipWaiting(), but the same script at another address is a new worker, which can try again.
  if (registration.waiting === asked) return register(`sw.js?${Date.now()}`);
  // The browser's own check for a new deploy may come much later.
  await registration.update();
  return registration;
}

function takesOver(worker: ServiceWorker): Promise<boolean> {
  return new Promise((resolve) => {
    const look = () => {
      if (worker.state === "activated") resolve(true);
      if (worker.state === "redundant") resolve(false);
      if (worker.state === "installed")
        handOver(worker).then(() => worker.state === "installed" && resolve(false));
    };
    worker.addEventListener("statechange", look);
    look();
  });
}

/**
 * Chromium stops the old worker to hand over. A request from any tab at that moment restarts it, which
 * leaves the new one waiting for minutes, and can make later requests fail. So this waits until the
 * page has fetched all that it needs.
 */
async function handOver(worker: ServiceWorker): Promise<void> {
  do await pauseInWork();
  while (!document.documentElement.dataset.stocked);
  asked = worker;
  worker.postMessage(TAKE_OVER);
  await new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
}
