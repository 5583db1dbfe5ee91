/** The service worker. Once it is active, the whole course works with no network. */

import { PrecacheController } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { RuntimeCache, runtimeFilesOf } from "../runtime/downloads";
import { type Settled, siteCacheName, TAKE_OVER } from "./contract";
import { withHeadStart } from "./head-start";
import type { Scope, WorkerEvent } from "./scope";

declare const self: Scope;

const PATIENCE_MS = 2500;
const HASHED_FOLDERS = ["assets/", "runtime/"];

const { files, runtime } = self.site;
const base = self.registration.scope;
const cacheName = siteCacheName(base);
const precache = new PrecacheController({ cacheName });
precache.addToCacheList(files);

/** Pages opened through this worker. Any other may be from an older deploy. */
const currentPages = new Set<string>();

/** A deploy's pages are no use offline without its runtime, even if no lesson was opened since. */
async function stockRuntime(): Promise<void> {
  const cache = new RuntimeCache(base);
  for (const file of runtimeFilesOf(runtime)) {
    await cache.stock(file);
    if (!(await cache.kept(file.url))) throw new Error(`There is no room for ${file.url}`);
  }
}

self.addEventListener("install", (event) => {
  event.waitUntil(precache.install(event).then(stockRuntime));
});

// Nothing is deleted here: a tab of the last deploy may still ask for its files.
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

async function dropOlderFiles(event: WorkerEvent, page: Settled): Promise<void> {
  const pages = await self.clients.matchAll({ type: "window" });
  const { installing, waiting } = self.registration;
  const superseded = installing || waiting || page.runtime !== runtime.hash;
  if (superseded || pages.some(({ id }) => !currentPages.has(id))) return;
  await precache.activate(event);
  await new RuntimeCache(base).forgetAllBut(runtime);
}

self.addEventListener("message", (event) => {
  const { data } = event;
  event.waitUntil(data === TAKE_OVER ? self.skipWaiting() : dropOlderFiles(event, data));
});

/** The precached page at `url`, whatever its query. Another course's pages have none. */
function pageAt({ origin, pathname }: URL): string | undefined {
  const folder = origin + pathname.replace(/(\/index\.html|\/)?$/, "/");
  return precache.getCacheKeyForURL(folder) && folder;
}

async function keptPage(url: URL): Promise<Response | undefined> {
  const page = pageAt(url) ?? "";
  // Without its last slash, a page's relative links would point one level too high.
  if (url.origin + url.pathname === page.slice(0, -1)) return Response.redirect(page + url.search);
  return precache.matchPrecache(page);
}

// Navigation preload is off: it would take a stale page from the HTTP cache.
async function newestPage(url: URL): Promise<Response> {
  const fresh = fetch(url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  return response && response.status < 500 ? response : ((await keptPage(url)) ?? fresh);
}

registerRoute(
  ({ request, url }) => request.mode === "navigate" && pageAt(url),
  async ({ event, url }) => {
    currentPages.add(event.resultingClientId);
    const page = newestPage(url);
    event.waitUntil(page);
    return withHeadStart(url, await keptPage(url), page);
  },
);

// Looked up by name rather than in the manifest, so that older deploys' files are found too.
registerRoute(
  ({ url }) =>
    HASHED_FOLDERS.some((folder) => url.href.startsWith(base + folder)) &&
    !/\/runtime\/[^/]+\.(pack|zst)$/.test(url.pathname),
  async ({ request, url }) =>
    (await caches.match(url.origin + url.pathname, { cacheName, ignoreVary: true })) ??
    fetch(request),
);
