/** The saved work of this page's lesson. It is held in memory, and stored a moment after it changes. */

import { page, say } from "../../pages/page";
import { notify } from "../../ui/notices";
import { currentTrouble, tellTrouble } from "../ui/trouble";
import { changesIn, withChanges } from "./changes";
import { isOutdated, leaveNote, withdrawNote } from "./closing-notes";
import { timesLost } from "./database";
import { emptyRecord, type LessonRecord } from "./format";
import { lessonKey } from "./names";
import { changeWork, onChangeElsewhere, readWork } from "./records";
import { decode, encode, type Rows, StorageRefusal } from "./rows";
import { same } from "./values";

type Listener = (record: LessonRecord) => void;

/** The least time between two writes, so that a drag is not stored at every frame. */
const REST_MS = 200;
const RETRY_MS = 3000;
/** If storage has not answered by then, the lesson opens without it. */
const PATIENCE_MS = 5000;

const lesson = page.lesson ?? "";
const key = lessonKey(lesson);
const listeners: Listener[] = [];
const ownListeners: Listener[] = [];

let record = emptyRecord();
/** What storage held when last seen. The epoch is undefined until it has answered. */
let seen: { text?: string; epoch?: number; record: LessonRecord } = { record: emptyRecord() };
/** How often the database had been lost by then. */
let lossesSeen = 0;
/** The record as it was when the write that is under way began. */
let sent: LessonRecord | undefined;
/** Whether the record has changed since then. */
let isChanged = false;
let isReplaced = false;
let isClosing = false;
let turns: Promise<void> = Promise.resolve();
let isSaving = false;
let askedToPersist = false;

const isPending = () => !isReplaced && (isChanged || sent !== undefined);

function showPending(): void {
  document.documentElement.toggleAttribute("data-saving", isPending() && !currentTrouble());
}

/** Adopt what storage now holds, and reapply this tab's changes since `sent` or `seen`. */
function adopt(text: string | undefined): void {
  const [stored, ancestor] = [decode(text), sent ?? seen.record];
  tellTrouble(stored ? undefined : "unreadable");
  if (!stored) return;
  const wasErased = text === undefined && seen.text !== undefined;
  if (seen.epoch !== undefined && (wasErased || stored.epoch !== seen.epoch)) {
    // The labs and editors still hold the old work, and would write it back.
    if (isChanged && !wasErased) noteChanges();
    saved.close();
    location.reload();
    return;
  }
  seen = { text, ...stored };
  lossesSeen = timesLost();
  if (same(stored.record, ancestor)) return;
  record = isChanged
    ? withChanges(stored.record, changesIn(record, [ancestor]), Date.now())
    : structuredClone(stored.record);
  for (const listener of listeners) listener(record);
}

/** Returns whether the browser had erased the record. */
function write(rows: Rows): boolean {
  [sent, isChanged] = [structuredClone(record), false];
  const text = rows.get(key);
  const stored = decode(text);
  if (text === undefined && seen.text) {
    // A reset in full storage deletes the row too, but it leaves the database open.
    const wasLost = timesLost() > lossesSeen;
    if (wasLost) rows.set(key, encode({ epoch: seen.epoch ?? 0, record }));
    return wasLost;
  }
  if (!stored || isOutdated(seen, stored)) return false;
  const changes = () => changesIn(record, [seen.record]);
  const latest = text === seen.text ? record : withChanges(stored.record, changes(), Date.now());
  rows.set(key, encode({ ...stored, record: latest }));
  return false;
}

async function save(): Promise<void> {
  try {
    let wasLost = false;
    const written = await changeWork([key], (rows) => {
      wasLost = write(rows);
    });
    adopt(written.get(key));
    if (wasLost) notify(say("progress.erased"), { lasting: true, offerWork: true });
    isChanged ||= currentTrouble() === "unreadable";
  } catch (refusal) {
    isChanged = true;
    if (!(refusal instanceof StorageRefusal)) throw refusal;
    tellTrouble(refusal.trouble);
  } finally {
    sent = undefined;
  }
  if (!isChanged) withdrawNote(lesson);
}

async function refresh(): Promise<void> {
  const { rows, isWhole } = await readWork([key]);
  if (isWhole) return adopt(rows.get(key));
  if (seen.epoch !== undefined || isChanged) return;
  tellTrouble("blocked");
  record = decode(rows.get(key))?.record ?? record;
  seen = { record: structuredClone(record) };
}

/** Store this tab's changes, and take in those of others. One such turn runs at a time. */
function exchange(): Promise<void> {
  const turn = async () => {
    if (!isReplaced) await (isChanged ? save() : refresh());
    showPending();
  };
  turns = turns.then(turn, turn);
  return turns;
}

async function saveWhileChanged(): Promise<void> {
  try {
    await exchange();
  } finally {
    setTimeout(
      () => {
        if (isChanged && !isReplaced) void saveWhileChanged();
        else isSaving = false;
      },
      currentTrouble() ? RETRY_MS : REST_MS,
    );
  }
}

function noteChanges(): void {
  if (!isPending() || currentTrouble() === "unreadable") return;
  const changes = changesIn(record, sent ? [seen.record, sent] : [seen.record]);
  leaveNote(lesson, { ...changes, epoch: seen.epoch });
}

/** Ask for persistent storage. Some browsers prompt the student, so wait until there is work. */
function askToPersist(): void {
  const { tasks, questions, exercises } = record;
  if (askedToPersist || !Object.keys({ ...tasks, ...questions, ...exercises }).length) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

function changed(): void {
  isChanged = true;
  showPending();
  if (isClosing || document.hidden) noteChanges();
  if (!isSaving) void saveWhileChanged();
  isSaving = true;
  askToPersist();
}

export const saved = {
  /** Read the lesson's record from storage. Nothing else here may be used before that is done. */
  async open(): Promise<void> {
    if (!lesson) return;
    onChangeElsewhere([lesson], exchange);
    await new Promise<void>((resolve) => {
      const patience = setTimeout(() => resolve(tellTrouble("silent")), PATIENCE_MS);
      void exchange().finally(() => resolve(clearTimeout(patience)));
    });
    // The page's head may have read the record before this page could hear of changes to it.
    setTimeout(exchange);
  },

  read: (): LessonRecord => record,

  /** Apply `change` to the record at once. It reaches storage a moment later. */
  update(change: (record: LessonRecord) => void): void {
    change(record);
    // So "Continue" leads to where the student last worked, whatever other tabs are open.
    record.visitedAt = Date.now();
    for (const listener of ownListeners) listener(record);
    if (lesson) changed();
  },

  /** Note that the lesson was opened. Looking at it again is no work, and stores nothing. */
  visit(): void {
    const before = structuredClone(record);
    record.visitedAt ??= Date.now();
    for (const listener of ownListeners) listener(record);
    if (!same(before, record)) changed();
  },

  /** Resolves when every change so far is stored, or storage has refused it. */
  async flush(): Promise<void> {
    if (isPending()) await exchange();
  },

  /** Whether there is work that only this page has, because storage refused it. */
  isUnsaved: (): boolean => isPending() && Boolean(currentTrouble()),

  /** Store nothing more, because the work has been replaced and the page is about to reload. */
  close(): void {
    isReplaced = true;
  },

  /** Call `listener` whenever another tab changes this lesson's work. */
  onChange(listener: Listener): void {
    listeners.push(listener);
  },

  /** Call `listener` after each of this tab's updates. */
  onUpdate(listener: Listener): void {
    ownListeners.push(listener);
  },
};

// A phone may end a hidden page without another event.
document.addEventListener("visibilitychange", () => document.hidden && noteChanges());
addEventListener("pagehide", () => {
  isClosing = true;
  noteChanges();
});
addEventListener("pageshow", () => {
  isClosing = false;
});
