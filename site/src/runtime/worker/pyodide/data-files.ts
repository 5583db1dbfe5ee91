/** A lesson's data files. Each is in its place from the start, but is fetched only when it is read. */

import { type Bytes, unpack } from "../pack";
import type { Emscripten } from "./emscripten";

/** From the lesson's pack. */
interface Layout {
  /** Where code runs, so that each file opens by its name. */
  folder?: string;
  links?: Record<string, string>;
  later: Record<string, { address: string; size: number }>;
}

const LAYOUTS = ["/course/data.json", "/course/zones.json"];
const EIO = 29;
const READS = ["read", "mmap"];
// Each fetch starts the request again, so a loop over many files gets the rest of its folder at once.
const SINGLE_FETCHES = 3;

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/"));

const readLayout = (json: Bytes): Layout => JSON.parse(new TextDecoder().decode(json));

/** What a lesson's pack may go on to ask for. */
export function dataAddressesIn(pack: Bytes): string[] {
  const layouts = unpack(pack).filter(([path]) => LAYOUTS.includes(path));
  const files = layouts.flatMap(([, json]) => Object.values(readLayout(json).later));
  return files.map((file) => file.address);
}

export class DataFiles {
  #module: Emscripten;
  #get: (address: string) => Promise<Bytes>;
  #home: string;
  /** The address of each file that has yet to be fetched, by path. */
  #absent = new Map<string, string>();
  #fetched = new Map<string, Promise<Bytes>>();
  #wanted = new Set<string>();
  #fetchesIn = new Map<string, number>();

  constructor(module: Emscripten, get: (address: string) => Promise<Bytes>) {
    this.#module = module;
    this.#get = get;
    this.#home = module.FS.cwd();
  }

  /** Whether the last request read a file that was absent, which makes its reply void. */
  get areWanted(): boolean {
    return this.#wanted.size > 0;
  }

  /** Call before a lesson's files are removed. */
  forget(): void {
    for (const each of [this.#absent, this.#fetched, this.#wanted, this.#fetchesIn]) each.clear();
    this.#module.FS.chdir(this.#home);
  }

  /** Call once the lesson's pack is mounted. */
  layOut(): void {
    const { FS } = this.#module;
    for (const path of LAYOUTS) {
      if (FS.analyzePath(path).exists) this.#follow(readLayout(FS.readFile(path)));
    }
  }

  #follow(layout: Layout): void {
    const { FS } = this.#module;
    for (const [path, { address, size }] of Object.entries(layout.later)) {
      this.#absent.set(path, address);
      this.#standIn(path, size);
    }
    for (const [link, target] of Object.entries(layout.links ?? {})) {
      FS.mkdirTree(folderOf(link));
      FS.symlink(target, link);
    }
    if (!layout.folder) return;
    FS.mkdirTree(layout.folder);
    FS.chdir(layout.folder);
  }

  async fetchWanted(): Promise<void> {
    const paths = new Set(this.#wanted);
    this.#wanted.clear();
    for (const folder of new Set([...paths].map(folderOf))) {
      const fetches = (this.#fetchesIn.get(folder) ?? 0) + 1;
      this.#fetchesIn.set(folder, fetches);
      if (fetches <= SINGLE_FETCHES) continue;
      for (const path of this.#absent.keys()) if (folderOf(path) === folder) paths.add(path);
    }
    await Promise.all([...paths].map((path) => this.#fetch(path)));
  }

  async #fetch(path: string): Promise<void> {
    const { FS } = this.#module;
    const address = this.#absent.get(path) ?? "";
    // Two files can have one address, and the supplier hands each address over only once.
    const fetching = this.#fetched.get(address) ?? this.#get(address);
    this.#fetched.set(address, fetching);
    const content = await fetching;
    // In place, since a cell above may hold the file open.
    const { node } = FS.lookupPath(path);
    // A sign-in page can arrive in its place, and must not be read as data.
    if (content.length !== node.usedBytes)
      throw new Error(`${path} is not the file that was built`);
    Object.assign(node, { contents: content, usedBytes: content.length });
    for (const name of READS) Reflect.deleteProperty(node.stream_ops, name);
    this.#absent.delete(path);
  }

  /** It has the file's name and size. Reading it fails, by whatever route, and asks for the file. */
  #standIn(path: string, size: number): void {
    const { FS } = this.#module;
    FS.mkdirTree(folderOf(path));
    // It may be the previous lesson's time zone file.
    if (FS.analyzePath(path).exists) FS.unlink(path);
    FS.writeFile(path, "");
    const { node } = FS.lookupPath(path);
    const read = () => {
      this.#wanted.add(path);
      throw new FS.ErrnoError(EIO);
    };
    node.usedBytes = size;
    node.stream_ops = Object.create(node.stream_ops);
    for (const name of READS) Reflect.set(node.stream_ops, name, read);
  }
}
