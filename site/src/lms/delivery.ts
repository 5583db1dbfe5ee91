/**
 * Find out whether a commit reached the LMS's server. LMSCommit's "true" is no proof: Moodle
 * returns it when its request fails too, and other LMSs before they have sent anything.
 */

export type Delivery =
  /** The server answered before the commit returned, and took it. */
  | "recorded"
  /** The LMS took it, and its server's answer was not seen. */
  | "sent"
  /** It did not arrive, and another try may. */
  | "lost"
  /** The server will take nothing from this visit, as when a session has expired. */
  | "refused";

const PATIENCE_MS = 10_000;

/** Make the commit, and watch the status of the synchronous requests that the LMS makes for it. */
export function watch(lms: typeof globalThis, commit: () => boolean): Delivery {
  const requests = lms.XMLHttpRequest.prototype;
  const { send } = requests;
  let status: number | undefined;
  requests.send = function (body) {
    try {
      send.call(this, body);
    } catch (error) {
      status = 0;
      throw error;
    }
    if (this.readyState === this.DONE) status = this.status;
  };
  try {
    const isTaken = commit();
    if (status === undefined) return isTaken ? "sent" : "lost";
    // A login page has status 200 too, but then the LMS returns "false".
    return troubleOf(status) ?? (isTaken ? "recorded" : "refused");
  } catch {
    return "lost";
  } finally {
    requests.send = send;
  }
}

function troubleOf(status: number): "lost" | "refused" | undefined {
  if (status === 401 || status === 403) return "refused";
  return status >= 200 && status < 300 ? undefined : "lost";
}

/** Asks for this page again. An LMS that has signed the student out sends them elsewhere. */
export async function troubleWithServer(): Promise<"lost" | "refused" | undefined> {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const answer = await fetch(location.href, { cache: "no-store", redirect: "manual", signal });
    if (answer.type === "opaqueredirect") return "refused";
    // Once an activity has closed Moodle hides its files, and still takes scores.
    return answer.status === 404 ? undefined : troubleOf(answer.status);
  } catch {
    return "lost";
  }
}
