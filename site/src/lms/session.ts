/** One visit's session with an LMS, through the SCORM 1.2 API. */

import { type Delivery, watch } from "./delivery";
import { MOST_DATA } from "./ticks";

interface Api {
  LMSInitialize(nothing: ""): unknown;
  LMSGetValue(name: string): unknown;
  LMSSetValue(name: string, value: string): unknown;
  LMSCommit(nothing: ""): unknown;
  LMSFinish(nothing: ""): unknown;
}

type Host = typeof globalThis & {
  API: Api;
  /** By attempt, the JSON of an `Unsettled`. An object would keep its closed page in memory. */
  [note: `tinkerbook unsettled ${string}`]: string | undefined;
};

/**
 * An LMS's page can open the activity again without asking its server, as Moodle's contents do,
 * and then gives back values that never arrived. So a visit leaves what it knew on that page.
 */
interface Unsettled {
  confirmed: Standing;
  last: Delivery;
  offer?: Offer;
}

/** The latest ticks that were sent, and when they were first sent. */
interface Offer {
  data: string;
  at: number;
}

export interface Standing {
  /** From 0 to 100. */
  score: number;
  isComplete: boolean;
  data: string;
  attempt: string;
}

/** Appended to a value to make the LMS see a change. It is ignored when the value is read. */
const MARK = ".";
/** After this long, the student may have gone further on another device. */
const FRESH_MS = 2 * 60_000;

const isTrue = (answer: unknown) => String(answer) === "true";

/** An LMS puts its API on a window above the package's, or above the one that opened it. */
function hostAbove(start: Window | null): Host | undefined {
  for (let each = start; each; each = each.parent === each ? null : each.parent) {
    try {
      if ("API" in each) return each as unknown as Host;
    } catch {
      // A window of another site is passed over.
    }
  }
  return undefined;
}

export class Session {
  #host: Host;
  #api: Api;
  #began = Date.now();
  #last: Delivery;
  #offer: Offer | undefined;
  /** What the LMS gave when the activity opened. */
  readonly given: Standing;
  /** What the LMS's server is known to hold. */
  confirmed: Standing;

  static open(): Session | undefined {
    const host = hostAbove(window) ?? hostAbove(top?.opener);
    return host && isTrue(host.API.LMSInitialize("")) ? new Session(host) : undefined;
  }

  private constructor(host: Host) {
    this.#host = host;
    this.#api = host.API;
    this.given = {
      score: Number(this.get("cmi.core.score.raw")) || 0,
      isComplete: ["completed", "passed"].includes(this.get("cmi.core.lesson_status")),
      data: this.get("cmi.suspend_data"),
      attempt: this.#attempt(),
    };
    const note = host[`tinkerbook unsettled ${this.given.attempt}`];
    const before: Unsettled = note ? JSON.parse(note) : { confirmed: this.given, last: "recorded" };
    this.confirmed = before.confirmed;
    this.#last = before.last;
    this.#offer = before.offer;
  }

  #attempt(): string {
    return this.get("cmi.core.lesson_location").replace(MARK, "");
  }

  get(name: string): string {
    return String(this.#api.LMSGetValue(name) ?? "");
  }

  holds({ score, isComplete, data, attempt }: Standing): boolean {
    const inLms = this.confirmed;
    const hasScore = inLms.score === score && inLms.isComplete === isComplete;
    return hasScore && inLms.data === data && inLms.attempt === attempt;
  }

  /**
   * Why this must not be sent again, if so. An LMS keeps the score that came last, and only a reload
   * shows what it has now, so a repeat could replace a higher score from another device.
   */
  whyNotAgain(standing: Standing): "sent" | "refused" | "stale" | undefined {
    if (this.holds(standing) || this.#offer?.data !== standing.data) return undefined;
    if (this.#last === "sent") return "sent";
    if (Date.now() - this.#offer.at < FRESH_MS) return undefined;
    return this.#last === "refused" ? "refused" : "stale";
  }

  send(standing: Standing): Delivery {
    if (this.#offer?.data !== standing.data) this.#offer = { data: standing.data, at: Date.now() };
    const hasFailed = this.#last === "lost" || this.#last === "refused";
    let delivery = hasFailed ? this.#resend(standing) : this.#commit(standing);
    // The answer covers only what this commit carried, and not what went unanswered before.
    if (delivery === "recorded" && this.#last === "sent") delivery = this.#resend(standing);
    if (delivery === "recorded") this.confirmed = standing;
    // Only an answer shows that a server which refused this page has changed its mind.
    else if (this.#last === "refused") delivery = "refused";
    this.#last = delivery;
    return delivery;
  }

  /** What was sent turns out not to have arrived. */
  noteTrouble(trouble: "lost" | "refused"): void {
    this.#last = trouble;
  }

  finish(): void {
    const left: Unsettled = { confirmed: this.confirmed, last: this.#last, offer: this.#offer };
    const note = left.last === "recorded" ? undefined : JSON.stringify(left);
    this.#host[`tinkerbook unsettled ${this.#attempt()}`] = note;
    const seconds = Math.round((Date.now() - this.#began) / 1000);
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    const span = parts.map((part) => String(part).padStart(2, "0")).join(":");
    this.#api.LMSSetValue("cmi.core.session_time", span);
    this.#api.LMSFinish("");
  }

  /**
   * Moodle sends only what has changed since the last commit, even if that one failed. So each
   * value that may be lost is changed and changed back, by so little that it is no loss if it
   * stays.
   */
  #resend(standing: Standing): Delivery {
    this.#commit({
      score: Math.max(standing.score - 1, this.confirmed.score),
      isComplete: this.confirmed.isComplete,
      data: standing.data.length < MOST_DATA ? standing.data + MARK : this.confirmed.data,
      attempt: standing.attempt + MARK,
    });
    return this.#commit(standing);
  }

  #commit({ score, isComplete, data, attempt }: Standing): Delivery {
    const values = {
      "cmi.suspend_data": data,
      "cmi.core.lesson_location": attempt,
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(score),
      "cmi.core.lesson_status": isComplete ? "completed" : "incomplete",
      // Otherwise an LMS may begin a new attempt at the next visit.
      "cmi.core.exit": "suspend",
    };
    return watch(this.#host, () => {
      const set = Object.entries(values).map((each) => this.#api.LMSSetValue(...each));
      return [...set, this.#api.LMSCommit("")].every(isTrue);
    });
  }
}
