/** Types for a service worker's global scope. TypeScript's own clash with its DOM types. */

import type { Settled, SiteManifest, TAKE_OVER } from "./contract";

export interface WorkerEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

export interface PageMessage extends WorkerEvent {
  data: Settled | typeof TAKE_OVER;
}

export interface Scope {
  site: SiteManifest;
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { type: "window" }): Promise<{ id: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: WorkerEvent) => void): void;
  addEventListener(type: "message", listener: (event: PageMessage) => void): void;
}
