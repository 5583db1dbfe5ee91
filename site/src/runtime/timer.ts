/** A timeout that can be restarted or cancelled. */
export class Timer {
  #act: () => unknown;
  #id?: ReturnType<typeof setTimeout>;

  constructor(act: () => unknown) {
    this.#act = act;
  }

  /** Act this long from now, and not when it was set to before. */
  set(milliseconds: number): void {
    this.clear();
    this.#id = setTimeout(this.#act, milliseconds);
  }

  clear(): void {
    clearTimeout(this.#id);
  }
}
