/** The worker that serves labs and the quiz, and what the page shows of its loading. */

import { find, page } from "../../pages/page";
import type { Op, RequestTo, ResultOf } from "../operations";
import type { Role } from "../protocol";
import { startSpare } from "../spare";
import { Timer } from "../timer";
import { Python } from "./python";
import { spawn, startOf } from "./spawn";

const TIME_LIMIT_SECONDS = 10;
const SILENCE_MS = 60_000;
const QUIET_MS = 300;

const python = new Python(
  (withoutSnapshot) => spawn(page, "lab", withoutSnapshot),
  window.earlyWorker,
);
const { dataset } = document.documentElement;
let markUp: () => void;
const untilUp = () => new Promise<void>((resolve) => (markUp = resolve));
let up = untilUp();
let pageListening: Promise<void> | undefined;
let lastAsked = 0;
let urgent: Promise<unknown> | undefined;

/** Resolves the first time that a lab event would be answered at once. */
export const labReady = up;

/** Resolves at the first pause after that. Background work waits for it, or a drag would stutter. */
export const labIdle = labReady.then(() => urgent).then(pauseInWork);

/** The student will soon need this work, so background work must leave it the network. */
export function goFirst(work: Promise<unknown>): void {
  urgent = work;
}

/** Python starts at once, but the page is not ready until `listening` has resolved too. */
export function startLabPython(listening?: Promise<void>): void {
  pageListening = listening;
  if (dataset.unsupported) return; // The page has said why.
  find(document, "#python-status button").onclick = connect;
  connect();
  labIdle.then(stockDevice);
}

async function connect(): Promise<void> {
  dataset.python = "loading";
  const progress = find<HTMLProgressElement>(document, "#python-status progress");
  // The worker notices a stalled download itself, except of its own scripts.
  const silence = new Timer(() => python.stop());
  python.onProgress = (fraction) => {
    progress.value = fraction;
    silence.set(SILENCE_MS);
  };
  python.onProgress(0);
  try {
    await python.start();
  } catch (error) {
    console.warn(error);
    dataset.python = "failed";
    return;
  } finally {
    silence.clear();
    python.onProgress = undefined;
  }
  await pageListening;
  dataset.start = python.startedFrom;
  dataset.python = "ready";
  markUp();
}

/** Waits through loading and Retry. If the worker sticks or dies, this rejects and it is replaced. */
export async function askPython<Which extends Op>(
  request: RequestTo<Which>,
): Promise<ResultOf<Which>> {
  await up;
  lastAsked = performance.now();
  const reply = await python
    .ask<Which>(request, { timeLimit: TIME_LIMIT_SECONDS })
    .catch((error) => {
      if (dataset.python === "ready") {
        up = untilUp();
        connect();
      }
      throw error;
    });
  dataset.start = python.startedFrom;
  dataset.memory = String(python.memory);
  if ("error" in reply) throw new Error(reply.error.message);
  return reply;
}

export async function pauseInWork(): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  while (performance.now() - lastAsked < QUIET_MS);
}

async function stockDevice(): Promise<void> {
  const isStocked = await workOnce("snapshot");
  // Some packages cannot be kept in a snapshot, which only costs speed.
  const areLoaded = dataset.packages === "ready" || page.packages?.inLab;
  if (isStocked && areLoaded) await workOnce("package-snapshot");
  dataset.stocked = String(isStocked);
  if (isStocked && document.querySelector(".onward")) await pauseInWork().then(keepSpare);
}

async function keepSpare(): Promise<void> {
  dataset.spare = String(await startSpare(startOf(page, "spare")).catch(() => false));
}

/** On the home page: get Python onto the device while the student chooses a lesson. */
export async function stockAhead(): Promise<void> {
  const { connection } = navigator as { connection?: { saveData: boolean } };
  const savesData = connection?.saveData || matchMedia("(prefers-reduced-data: reduce)").matches;
  const isStocked = !savesData && (await workOnce("snapshot"));
  dataset.stocked = String(isStocked);
  if (isStocked) await keepSpare();
}

/** Resolves to whether a short-lived worker did its job. */
async function workOnce(role: Role): Promise<boolean> {
  const helper = new Python(() => spawn(page, role));
  const isDone = await helper.start().then(
    () => true,
    () => false,
  );
  helper.stop();
  return isDone;
}
