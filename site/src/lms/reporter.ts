/** Send the student's score to the LMS, retry until it arrives or is stale, and show the status. */

import { Timer } from "../runtime/timer";
import type { Packed } from "./contract";
import { type Delivery, troubleWithServer } from "./delivery";
import type { Session, Standing } from "./session";
import { tell } from "./status";

const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 15_000;

interface Options {
  words: Packed["words"];
  standing(): Standing;
  onReached(): void;
}

export class Reporter {
  #session: Session;
  #options: Options;
  /** Whether to warn that work earns no credit. A finished attempt needs no such warning. */
  #isWithoutCredit: boolean;
  #soon = new Timer(() => this.#report());
  #retry = new Timer(() => this.#tryAgain());
  #wait = FIRST_RETRY_MS;
  #turn = 0;

  constructor(session: Session, options: Options) {
    this.#session = session;
    this.#options = options;
    this.#isWithoutCredit =
      session.get("cmi.core.credit") === "no-credit" && !session.confirmed.isComplete;
    const catchUp = () => document.hidden || this.#isUpToDate() || this.reportSoon();
    addEventListener("online", catchUp);
    document.addEventListener("visibilitychange", catchUp);
    addEventListener("pagehide", () => {
      const standing = options.standing();
      if (!session.holds(standing) && !session.whyNotAgain(standing)) session.send(standing);
      session.finish();
    });
  }

  /** A commit can block the page, so what the student has just done is drawn first. */
  reportSoon(): void {
    this.#wait = FIRST_RETRY_MS;
    this.#soon.set(0);
  }

  #isUpToDate(): boolean {
    return this.#session.holds(this.#options.standing());
  }

  async #report(): Promise<void> {
    this.#retry.clear();
    const standing = this.#options.standing();
    const why = this.#session.whyNotAgain(standing);
    if (why) return this.#show(why, standing);
    const turn = ++this.#turn;
    let delivery = this.#session.send(standing);
    if (this.#session.holds(standing)) delivery = "recorded";
    if (delivery === "sent" || delivery === "lost") {
      if (delivery === "lost") this.#show(delivery, standing);
      const trouble = await troubleWithServer();
      if (turn !== this.#turn) return;
      if (trouble) this.#session.noteTrouble(trouble);
      delivery = trouble ?? delivery;
    }
    this.#show(delivery, standing);
    if (delivery === "lost") this.#retryLater();
    else if (delivery !== "refused") this.#options.onReached();
  }

  #retryLater(): void {
    this.#retry.set(this.#wait);
    this.#wait = Math.min(2 * this.#wait, LAST_RETRY_MS);
  }

  /** A commit would freeze the page if the server is silent, so test the server first. */
  async #tryAgain(): Promise<void> {
    const turn = this.#turn;
    const trouble = await troubleWithServer();
    if (turn !== this.#turn) return;
    const isStale = this.#session.whyNotAgain(this.#options.standing());
    if (trouble === "lost" && !isStale) this.#retryLater();
    else await this.#report();
  }

  #show(delivery: Delivery | "stale", { score }: Standing): void {
    const { words } = this.#options;
    const { text, isTrouble } = {
      recorded: { text: words.score, isTrouble: false },
      sent: { text: words.sent, isTrouble: false },
      lost: { text: words.not_sent, isTrouble: true },
      stale: { text: words.stale, isTrouble: true },
      refused: { text: words.refused, isTrouble: true },
    }[delivery];
    const said = this.#isWithoutCredit && !isTrouble ? words.no_credit : text;
    tell(said.replace("{score}", String(score)), { isTrouble });
  }
}
