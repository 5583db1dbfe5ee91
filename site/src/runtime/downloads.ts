/** The runtime's files: from Cache Storage if they are there, else downloaded and kept. */

import { decompress } from "fzstd";
import { joinHalves } from "./halves";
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

/** Read by way of a Blob, which Chrome does in one go, even while the worker is busy. */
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

export class RuntimeCache {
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

  /** If `mayBeLight`, the file comes as its light half, unless the device has only the whole. */
  async get(file: RuntimeFile, onBytes?: OnBytes, mayBeLight = false): Promise<Bytes> {
    const kept = await this.keptForm(file, mayBeLight);
    if (kept) {
      onBytes?.(file.size);
      return bytesOf(kept);
    }
    this.wentOnline = true;
    const get = ({ url }: RuntimeFile) => download(new URL(url, this.#base), onBytes);
    if (!file.light) return this.#toKeep(file, await get(file));
    if (mayBeLight) {
      // The HTTP cache holds it until the rest is fetched.
      const light = await get(file.light);
      this.gaveLight = true;
      return light;
    }
    const [rest, light] = await Promise.all([get(file), get(file.light)]);
    return this.#toKeep(file, joinHalves(this.#toKeep(file.light, light), rest));
  }

  /** The light half is quicker to read and to compile, so it is kept beside the whole. */
  async keptForm(file: RuntimeFile, mayBeLight = false): Promise<Response | undefined> {
    const light = mayBeLight && file.light && (await this.kept(file.light.url));
    if (light) this.gaveLight = true;
    return light || this.kept(file.url);
  }

  #toKeep({ url }: RuntimeFile, bytes: Bytes): Bytes {
    // Copied now, so that the copy doesn't delay the first reply.
    this.#downloads.push([url, new Response(bytes)]);
    return bytes;
  }

  /**
   * Delete the light halves once a lab has needed more, so that later visits start on the whole.
   */
  forgetLightHalves(runtime: RuntimeFiles): Promise<void> {
    return this.forget((name) => runtimeFilesOf(runtime).some((file) => file.light?.url === name));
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
    const files = runtimeFilesOf(runtime).flatMap((file) => [file.url, file.light?.url]);
    const wanted = [snapshot, ...files];
    await this.forget((name) => !wanted.includes(name) && !name.startsWith(`${snapshot}-`));
  }

  /** The best cached snapshot for this start: the one with its packages, or else the plain one. */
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
