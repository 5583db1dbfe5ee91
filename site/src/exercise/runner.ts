/** Runs all of a page's student code. Every way a run can end is a report. */

import { say } from "../pages/page";
import type { CausesRequest, FoundCause, ResumeRequest, RunRequest } from "../runtime/messages";
import type { RequestTo } from "../runtime/operations";
import { type AskOptions, Interrupted, Python } from "../runtime/page/python";
import type { Bytes } from "../runtime/worker/pack";
import type { Report } from "./report";
import { type FencedPython, type Hold, Workers } from "./workers";

export interface Job extends AskOptions, Omit<RunRequest, "op"> {
  /** The cells above must run first, so this one has not. */
  onBehind?(): void;
  /** The run is waiting for an answer, and has drawn this so far. */
  onQuestion?(report: Report): void;
  /** A project has trained this far. */
  onTraining?(report: Report): void;
  signal: AbortSignal;
  /** Python has started, and the code is about to run. */
  onStart(): void;
}

/** From the student's own device, by name. Each run gets its own copies. */
export const ownFiles = new Map<string, Bytes>();

let workers: Workers | undefined;
let onProgress: ((fraction: number) => void) | undefined;
let search: AbortController | undefined;

/** The fence is fetched with the runner, so that a page is readable without it. */
async function start(choose = (all: Workers) => all.free) {
  const [{ spawnFenced }, readers] = await Promise.all([
    import("../runtime/page/fence"),
    import("./untrusted"),
  ]).catch((error) => {
    throw new Interrupted("failed", String(error));
  });
  workers ??= new Workers(() => new Python(spawnFenced));
  const python = choose(workers);
  python.onProgress = onProgress;
  await python.start();
  return { python, ...readers };
}

export async function startRunner(showProgress: typeof onProgress): Promise<void> {
  onProgress = showProgress;
  await start();
}

/** A failure here is met again, and reported, when the student presses Run. */
export function warmUp(): void {
  start((all) => all.main).catch(() => {});
}

/** Have the worker load what a page's cells import, before the first of them runs. */
export function importAhead(cells: string[]): void {
  start()
    .then(({ python }) => python.ask({ op: "import_ahead", cells }, { timeLimit: 10 }))
    .catch(() => {});
}

/** The search gives way to any run on the page, so that a verdict never waits for it. */
export async function findCauses(
  request: Omit<CausesRequest, "op">,
  unwanted: AbortSignal,
): Promise<FoundCause[]> {
  search?.abort();
  search = new AbortController();
  const mine = search;
  unwanted.addEventListener("abort", () => mine.abort());
  if (unwanted.aborted) return [];
  const { python, readCauses } = await start();
  const options = { timeLimit: request.seconds + 0.5, signal: mine.signal };
  return readCauses(await python.ask({ op: "find_causes", ...request }, options).finally(warmUp));
}

export async function run(job: Job): Promise<Report> {
  search?.abort();
  let hold = workers?.holdOf(job.exercise);
  let first: Report | undefined;
  if (!job.resumes) {
    if (job.step === undefined) workers?.release(hold);
    await getPackagesFor(job);
    const { exercise, code, earlier, doubt, above, typing, step, causes } = job;
    const work = { exercise, code, earlier, doubt, above, typing, step, causes, ownFiles };
    first = await runOnce(job, { op: "run", ...work }, (all) => {
      hold = { exercise, python: all.free };
      return hold.python;
    });
    if (!(first.held && hold)) return first;
    workers?.hold(hold);
  }
  const training = await import("./training").catch(() => undefined);
  const ask = (op: ResumeRequest["op"], signal: AbortSignal) => goOn(hold, op, { ...job, signal });
  const last = (await training?.train(first, ask, job)) ?? plain("error", say("editor.failed"));
  if (!last.held || hold?.python.isSpoilt) workers?.release(hold);
  return last;
}

async function getPackagesFor({ code, above = [] }: Job): Promise<void> {
  const installing = [...above, code].filter((each) =>
    /\b(micropip|piplite)\b|\binstall\(/.test(each),
  );
  if (!installing.length) return;
  const more = await import("./more-packages").catch(() => undefined);
  if (await more?.takePackagesFor(installing.join("\n"))) workers?.free.restart();
}

/** Whether a paused training is still in a worker. */
export function canResume(exercise: string | null): boolean {
  return Boolean(workers?.holdOf(exercise));
}

async function goOn(hold: Hold | undefined, op: ResumeRequest["op"], job: Job): Promise<Report> {
  if (!hold || workers?.holdOf(job.exercise) !== hold) {
    return plain("stopped", say("editor.training_lost"));
  }
  const request = { op, exercise: job.exercise, code: job.code };
  return runOnce({ ...job, resumes: true, onStart() {} }, request, () => hold.python);
}

async function runOnce(
  job: Job,
  request: RequestTo<"run"> | ResumeRequest,
  choose: (all: Workers) => FencedPython,
): Promise<Report> {
  const { signal } = job;
  let stop = () => {};
  const stopped = new Promise<never>((_, reject) => {
    stop = () => reject(new Interrupted("stopped"));
  });
  signal.addEventListener("abort", stop);
  try {
    // Stopping while Python loads must not throw the download away.
    const { python, readReply } = await Promise.race([start(choose), stopped]);
    job.onStart();
    // The run may cost the worker its life, and the next should not have to wait for a new one.
    const asked = python.ask(request, job).finally(warmUp);
    const reply = readReply(await Promise.race([asked, stopped]));
    if ("status" in reply) {
      return reply.status === "stopped" && !reply.held ? withMemory(reply, python) : reply;
    }
    if ("recording" in reply) return { ...plain("stopped", ""), ...reply };
    if ("behind" in reply) {
      if (job.resumes) return plain("stopped", say("editor.training_lost"));
      job.onBehind?.();
      return plain("error", say("editor.crash_other"));
    }
    const { crash, line } = reply;
    const message = say(`editor.crash_${crash}`);
    if (!line) return plain("error", message);
    const marks = [{ line, message, columns: null }];
    return { ...plain("error", say("editor.on_line", { line, text: message })), marks };
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    const sentence = say(`editor.${error.why}`, { seconds: job.timeLimit });
    return plain(error.why === "failed" ? "error" : "stopped", sentence);
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

/** The exercise and all that it builds on, as one Python file. */
export async function asOneFile(work: Pick<Job, "exercise" | "code" | "earlier">): Promise<string> {
  const { python, readFile } = await start();
  return readFile(await python.ask({ op: "download", ...work }, { timeLimit: 10 }));
}

/** A list that grows without end can meet the time limit before it meets the memory limit. */
function withMemory(report: Report, { memory, hasSwollen }: FencedPython): Report {
  if (!hasSwollen) return report;
  const megabytes = Math.round(memory / 2 ** 20);
  return { ...report, html: report.html + paragraph(say("editor.memory", { megabytes })) };
}

function paragraph(text: string): string {
  const element = document.createElement("p");
  element.className = "advice";
  element.textContent = text;
  return element.outerHTML;
}

export function plain(status: "error" | "stopped", advice: string): Report {
  const headline = say(`editor.status_${status}`);
  const nothing = { traceback: "", marks: [], repaired: null, passed: null, mistakes: [] };
  return { status, headline, advice, html: paragraph(advice), ...nothing };
}
