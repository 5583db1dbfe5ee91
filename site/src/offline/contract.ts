/** The types and names that the build, the pages and the service worker share. */

import type { PrecacheEntry } from "workbox-precaching";
import type { RuntimeFiles } from "../runtime/protocol";

/** Written by the build at the top of sw.js. Addresses are relative to the site's root. */
export interface SiteManifest {
  files: PrecacheEntry[];
  runtime: RuntimeFiles;
}

/** An idle page sends this to a waiting service worker, to have it replace the active one. */
export const TAKE_OVER = "take over";

/** A page that has finished loading invites the service worker to drop older files. */
export interface Settled {
  runtime: string;
}

/** Keyed by the site's path, because all of an owner's Pages sites share one origin. */
export function siteCacheName(base: string): string {
  return `tinkerbook-site:${new URL(base).pathname}`;
}
