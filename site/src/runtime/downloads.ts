/** The runtime's files: from Cache Storage if they are there, else downloaded and kept. */

import { decompress } from "fzstd";
import type { Packages, RuntimeFile, RuntimeFiles, Start } from "./protocol";
import { Timer } from "./timer";
import type { Bytes } from "./worker/pack";

type OnBytes = (count: number) => void;

const STALL_MS = 20_000;
const LARGE_SNAPSHOTS = 3;
const COMPRESSED = /\.(pack|wasm\.zst)$/;

/** Keyed by the site's path, because all of an owner's Pages sites share one origin. */
export function runtimeCacheName(base: string): string {
  return `tinkerbook-runtime:${new URL(base).pathname}`;
}

export function snapshotName(runtime: RuntimeFiles, packages?: Packages | null): string {
  const name = `runtime/snapshot-${runtime.hash}`;
  return packages && packages.shared > 1 ? `${name}-${packages.hash}` : name;
}

/** The files that this cache keeps. */
export function runtimeFilesOf(runtime: RuntimeFiles): RuntimeFile[] {
  return Object.values(runtime).filter((file) => typeof file === "object");
}

/** By way of a Blob, which Chrome reads in one go and while the worker is busy with other things. */
export async function bytesOf(kept: Response): Promise<Bytes> {
  return new Uint8Array(await (await kept.blob()).arrayBuffer());
}

/** Fails if the server refuses or falls silent. The engine's own files come out decompressed. */
export async function download(url: URL, onBytes?: OnBytes): Promise<Bytes> {
  const stall = new AbortController();
  const silence = new Timer(() => stall.abort(new Error(`${url} stalled`)));
  silence.set(STALL_MS);
  const response = await fetch(url, { signal: stall.signal });
  if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);
  const counted = response.body.pipeThrough(
    new TransformStream({
      transform(chunk, controller) {
        silence.set(STALL_MS);
        onBytes?.(chunk.length);
        controller.enqueue(chunk);
      },
      flush: () => silence.clear(),
    }),
  );
  const bytes = new Uint8Array(await new Response(counted).arrayBuffer());
  return COMPRESSED.test(url.pathname) ? (decompress(bytes) as Bytes) : bytes;
}

/** Each half has zeros where the other has something. See author/runtime/halves.py. */
async function downloadWhole(file: RuntimeFile, base: string, onBytes?: OnBytes): Promise<Bytes> {
  const get = ({ url }: RuntimeFile) => download(new URL(url, base), onBytes);
  const [bytes, light] = await Promise.all([get(file), file.light && get(file.light)]);
  if (!light) return bytes;
  if (light.length !== bytes.length) throw new Error(`${file.url} is not the file that was built`);
  for (let at = 0; at < bytes.length; at++) bytes[at] = (bytes[at] ?? 0) | (light[at] ?? 0);
  return bytes;
}

export class RuntimeStore {
  wentOnline = false;
  gaveLight = false;
  #base: string;
  #home: string;
  #downloads: [string, Response][] = [];
  #cache: Promise<Cache | undefined>;
  #writes: Promise<unknown>[] = [];

  constructor(base: string, keptUnder = base) {
    const home = new URL(keptUnder, base).href;
    this.#base = base;
    this.#home = home;
    // Blocked or full storage only costs speed.
    this.#cache = (async () => caches.open(runtimeCacheName(home)))().catch(() => undefined);
  }

  get available(): Promise<boolean> {
    return this.#cache.then(Boolean);
  }

  /** If `mayBeLight`, a file that is not kept comes as its light half, left to the HTTP cache. */
  async get(file: RuntimeFile, onBytes?: OnBytes, mayBeLight = false): Promise<Bytes> {
    const kept = await this.kept(file.url);
    if (kept) {
      onBytes?.(file.size);
      return bytesOf(kept);
    }
    this.wentOnline = true;
    if (mayBeLight && file.light) {
      const light = await download(new URL(file.light.url, this.#base), onBytes);
      this.gaveLight = true;
      return light;
    }
    const bytes = await downloadWhole(file, this.#base, onBytes);
    this.#downloads.push([file.url, new Response(bytes)]); // Copied now, to spare the first answer.
    return bytes;
  }

  /** Call once the downloads have proved good. It also keeps the writing out of start-up. */
  keepDownloads(): void {
    for (const [name, response] of this.#downloads.splice(0)) this.keep(name, response);
  }

  /** Download `file` unless it is kept. Tabs and the service worker take turns, so only one does. */
  stock(file: RuntimeFile): Promise<void> {
    return navigator.locks.request(this.#home + file.url, async () => {
      if (await this.kept(file.url)) return;
      let size = 0;
      await this.get(file, (count) => (size += count));
      if (size !== file.size) throw new Error(`${file.url} is not the file that was built`);
      this.keepDownloads();
      await this.settled();
    });
  }

  async kept(name: string): Promise<Response | undefined> {
    return (await this.#cache)?.match(new URL(name, this.#home)).catch(() => undefined);
  }

  keep(name: string, response: Response): void {
    const write = this.#cache.then((cache) => cache?.put(new URL(name, this.#home), response));
    this.#writes.push(write.catch(() => {}));
  }

  /** Resolves when everything handed to `keep` is stored. */
  async settled(): Promise<void> {
    await Promise.all(this.#writes);
  }

  async forgetAllBut(runtime: RuntimeFiles): Promise<void> {
    const snapshot = snapshotName(runtime);
    const wanted = [snapshot, ...runtimeFilesOf(runtime).map((file) => file.url)];
    await this.forget((name) => !wanted.includes(name) && !name.startsWith(`${snapshot}-`));
  }

  /** The kept snapshot that spares this start the most. */
  async bestSnapshot(start: Start): Promise<{ name: string; kept: Response } | undefined> {
    const { runtime, packages, withoutSnapshot } = start;
    if (withoutSnapshot) return undefined;
    for (const name of new Set([snapshotName(runtime, packages), snapshotName(runtime)])) {
      const kept = await this.kept(name);
      if (kept) return { name, kept };
    }
    return undefined;
  }

  /** Snapshots with packages are large, so only the newest few stay. */
  async forgetOlderSnapshots(runtime: RuntimeFiles): Promise<void> {
    const requests = (await (await this.#cache)?.keys()) ?? [];
    const names = requests.map((request) => request.url.slice(this.#home.length));
    const large = names.filter((name) => name.startsWith(`${snapshotName(runtime)}-`));
    await this.forget((name) => large.slice(0, -LARGE_SNAPSHOTS).includes(name));
  }

  async forget(unwanted: (name: string) => boolean): Promise<void> {
    const cache = await this.#cache;
    for (const request of (await cache?.keys()) ?? []) {
      if (unwanted(request.url.slice(this.#home.length))) await cache?.delete(request);
    }
  }
}
