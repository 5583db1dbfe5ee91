/**
 * Fetch packages' files on demand. A file that no layer has is a stand-in, so listing and searching
 * work as usual. Reading one fails, and asks for its package's reserve layer or else its whole
 * wheel.
 */

import type { Packages } from "../../protocol";
import { type Bytes, mount } from "../pack";
import { Layers } from "../packages/layers";
import type { Emscripten, Stream } from "./emscripten";

const STAND_IN = /^\0wheel(\d+)$/;
const STAND_IN_BYTES = 10;
const EIO = 29;

export class AbsentFiles {
  #module: Emscripten;
  #packages: Packages;
  #get: (url: string) => Promise<Bytes>;
  /** Wheels, by their place in the list. */
  #absent: Set<number>;
  #wanted = new Set<number>();
  #neededWhole = new Set<number>();
  #reserve: Packages["reserve"];

  constructor(module: Emscripten, packages: Packages, get: (url: string) => Promise<Bytes>) {
    this.#module = module;
    this.#packages = packages;
    this.#get = get;
    this.#absent = new Set(packages.whole.keys());
    this.#reserve = [...packages.reserve];
    const operations = module.MEMFS.ops_table.file.stream;
    for (const name of ["read", "mmap"]) {
      const original = Reflect.get(operations, name);
      Reflect.set(operations, name, (stream: Stream, ...details: unknown[]) => {
        this.#refuseStandIn(stream);
        return original(stream, ...details);
      });
    }
  }

  /** Whether the last request read a stand-in, which makes its reply void. */
  get areWanted(): boolean {
    return this.#wanted.size > 0;
  }

  /** Fetch all that a native import needs first. It can't be undone, so must not fail half-way. */
  wantAllFor(moduleName: string): void {
    const needs = Object.entries(this.#packages.needs);
    const [, wheels = []] = needs.find(([name]) => name === moduleName.split(".")[0]) ?? [];
    for (const wheel of wheels) if (this.#absent.has(wheel)) this.#neededWhole.add(wheel);
  }

  async fetchWanted(): Promise<void> {
    const fetch = async (wheel: number) => {
      mount(this.#module, await this.#get(this.#packages.whole[wheel] ?? ""));
      this.#absent.delete(wheel);
    };
    // A layer was traced after those before it, so it needs them too.
    const count = 1 + this.#reserve.map(({ wheel }) => this.#wanted.has(wheel)).lastIndexOf(true);
    const layers = this.#reserve.splice(0, count).map(({ layer }) => layer);
    // The layers may hold all that was read. If not, the next try asks for the rest.
    const wheels = [...this.#neededWhole, ...(count ? [] : this.#wanted)];
    this.#wanted.clear();
    this.#neededWhole.clear();
    await Promise.all([...new Set(wheels)].map(fetch));
    await new Layers(layers, this.#get).load(this.#module);
  }

  #refuseStandIn({ node: { contents, usedBytes = 0 } }: Stream): void {
    if (usedBytes > STAND_IN_BYTES || !(contents instanceof Uint8Array)) return;
    const wheel = Number(STAND_IN.exec(String.fromCharCode(...contents.slice(0, usedBytes)))?.[1]);
    if (!this.#absent.has(wheel)) return;
    this.#wanted.add(wheel);
    throw new this.#module.FS.ErrnoError(EIO);
  }
}
