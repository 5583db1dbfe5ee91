/** A run's files. It can make new ones anywhere, but change none that it found, and none outlives it. */

import type { Emscripten, FileNode, Stream } from "./emscripten";

const MOST_BYTES = 64 * 2 ** 20;
const MOST_FILES = 10_000;
// A run that has filled the disk must still be able to say so.
const REPLY_BYTES = 16 * 2 ** 20;
const BYTECODE = /\/__pycache__(\/|$)/;
const O_CREAT = 64;
const [EACCES, ENOSPC, ENOTSUP] = [2, 51, 138];

/** A run's files as they were when it ended, for a run that continues from it. */
export interface Leavings {
  nodes: { node: FileNode; was: FileNode; isLinked: boolean }[];
  streams: { stream: Stream; fd: number; flags: number; position: number }[];
  folder: string;
  bytes: number;
}

export class Scratch {
  #module: Emscripten;
  /** What the run in progress has made. */
  #made?: Set<FileNode>;
  #bytes = 0;
  #streams: [Stream, number, number][] = [];
  #folder = "/";

  constructor(module: Emscripten) {
    this.#module = module;
    const { MEMFS, PIPEFS, SOCKFS } = module;
    // It would read nothing, and write to the browser's console.
    module.FS.unlink("/dev/tty");
    const { dir, file, link, chrdev } = MEMFS.ops_table;
    for (const { node } of [dir, file, link, chrdev]) {
      this.#before(node, "setattr", (target: FileNode, { size = 0 }) => this.#change(target, size));
    }
    for (const removal of ["unlink", "rmdir"]) {
      this.#before(dir.node, removal, (parent: FileNode, name: string) =>
        this.#change(parent.contents[name]),
      );
    }
    this.#before(dir.node, "rename", (moved: FileNode, parent: FileNode, name: string) => {
      this.#change(moved);
      this.#change(parent.contents[name]);
    });
    this.#before(file.stream, "write", ({ node }: Stream, _, __, length: number, at: number) =>
      this.#change(node, at + length),
    );
    this.#before(file.stream, "msync", ({ node }: Stream, _, at: number, length: number) =>
      this.#change(node, at + length),
    );
    this.#before(module.FS, "open", (path: unknown, flags: number) => {
      if (flags & O_CREAT && typeof path === "string") this.#makeFoldersFor(path);
    });
    // Their buffers would lie outside every limit.
    this.#before(PIPEFS, "createPipe", () => this.#refuse(ENOTSUP));
    this.#before(SOCKFS, "createSocket", () => this.#refuse(ENOTSUP));

    const { createNode } = MEMFS;
    MEMFS.createNode = (...details) => {
      if (this.#made?.size === MOST_FILES) this.#refuse(ENOSPC);
      const node = createNode(...details);
      this.#made?.add(node);
      return node;
    };
  }

  open(): void {
    const { FS } = this.#module;
    this.#made = new Set();
    this.#bytes = 0;
    this.#folder = FS.cwd();
    this.#streams = FS.streams.flatMap((stream, fd) =>
      stream ? [[stream, fd, stream.flags]] : [],
    );
  }

  /** For a run that goes on, whose past requests and replies must not count as its files. */
  keepOpen(): void {
    this.#recount(this.#made ?? new Set());
  }

  /** Save the run's files for the next cell, except bytecode, which is compiled again anyway. */
  leavings(): Leavings {
    const { FS } = this.#module;
    this.#recount(this.#made ?? new Set());
    const made = [...(this.#made ?? [])].filter((node) => !BYTECODE.test(FS.getPath(node)));
    return {
      nodes: made.map((node) => ({ node, was: copyOf(node), isLinked: isLinked(node) })),
      streams: FS.streams.flatMap((stream, fd) =>
        stream ? [{ stream, fd, flags: stream.flags, position: stream.position }] : [],
      ),
      folder: FS.cwd(),
      bytes: this.#bytes,
    };
  }

  /** Call after `open`. What was left counts as this run's own. */
  takeOver({ nodes, streams, folder, bytes }: Leavings): void {
    const { FS } = this.#module;
    for (const { node, was } of nodes) this.#made?.add(Object.assign(node, copyOf(was)));
    for (const { node } of nodes.filter((each) => each.isLinked)) {
      node.parent.contents[node.name] = node;
      FS.hashAddNode(node);
    }
    FS.streams.length = 0;
    for (const { stream, ...state } of streams) FS.streams[state.fd] = Object.assign(stream, state);
    if (FS.analyzePath(folder).exists) FS.chdir(folder);
    this.#bytes = bytes;
  }

  /** Put everything back. Returns the paths of what the run had made. */
  discard(): string[] {
    const { FS } = this.#module;
    const made = [...(this.#made ?? [])].filter(isLinked);
    this.#made = undefined;
    const paths = made.map(FS.getPath);
    for (const node of made) {
      delete node.parent.contents[node.name];
      FS.destroyNode(node);
    }
    FS.streams.length = 0;
    for (const [stream, fd, flags] of this.#streams) {
      FS.streams[fd] = Object.assign(stream, { fd, flags });
    }
    FS.chdir(this.#folder);
    return paths;
  }

  /** Create missing folders on a write. A notebook expects them, but a site has no empty ones. */
  #makeFoldersFor(path: string): void {
    const { FS } = this.#module;
    if (!path.startsWith(`${this.#folder}/`)) return;
    for (let end = path.indexOf("/", 1); end > 0; end = path.indexOf("/", end + 1)) {
      if (!FS.analyzePath(path.slice(0, end)).exists) FS.mkdir(path.slice(0, end));
    }
  }

  /** Let the run change `node` and grow it to `size`, or else refuse. */
  #change(node: FileNode | undefined, size = 0): void {
    if (!node || !this.#made) return;
    if (!this.#made.has(node)) this.#refuse(EACCES);
    const growth = size - (node.usedBytes ?? 0);
    if (growth <= 0) return;
    const limit = MOST_BYTES + (node.name === "reply" ? REPLY_BYTES : 0);
    if (this.#bytes + growth > limit) this.#recount(this.#made);
    if (this.#bytes + growth > limit) this.#refuse(ENOSPC);
    this.#bytes += growth;
  }

  /** A file that is deleted and closed gives its room back. */
  #recount(made: Set<FileNode>): void {
    const open = new Set(this.#module.FS.streams.map((stream) => stream?.node));
    this.#bytes = 0;
    for (const node of made) {
      if (isLinked(node) || open.has(node)) this.#bytes += node.usedBytes ?? 0;
      else made.delete(node);
    }
  }

  #refuse(errno: number): never {
    throw new this.#module.FS.ErrnoError(errno);
  }

  #before(owner: object, name: string, check: (...details: never[]) => void): void {
    const original = Reflect.get(owner, name);
    Reflect.set(owner, name, (...details: never[]) => {
      if (this.#made) check(...details);
      return original(...details);
    });
  }
}

/** A file's bytes are copied. A folder is left empty, for its entries to join. */
function copyOf(node: FileNode): FileNode {
  const contents: unknown = node.contents;
  if (!ArrayBuffer.isView(contents)) return { ...node, contents: node.contents && {} };
  return Object.assign(
    { ...node },
    { contents: (contents as Uint8Array).slice(0, node.usedBytes) },
  );
}

const isLinked = (node: FileNode) => node.parent.contents[node.name] === node;
