/** The progress file, which carries a student's work to another browser or to a teacher. */

import { type LessonRecord, type Time, VERSION } from "../store/format";
import { readRecord } from "../store/migrations";
import { isCount, isObject, isText, optional, shape } from "../store/shapes";

const KIND = "tinkerbook-progress";
export const MAX_MEGABYTES = 10;

export interface Student {
  /** Random. It lets a report join the files of a student who gives no name. */
  id: string;
  name: string;
  /** The student ID or email that a gradebook knows them by. */
  login?: string;
}

export interface Work {
  student: Student;
  lessons: Map<string, LessonRecord>;
}

export interface ProgressFile extends Work {
  exportedAt: Time;
}

/** Why a file was refused. `words` is the key of the message for the student. */
export class Refusal extends Error {
  constructor(
    readonly words: string,
    readonly slots: Record<string, string | number> = {},
  ) {
    super(words);
  }
}

export const isStudent = shape<Student>({ id: isText, name: isText, login: optional(isText) });

const isWhole = shape<{ course: string; exportedAt: Time; student: Student; lessons: object }>({
  exportedAt: isCount,
  course: isText,
  student: isStudent,
  lessons: isObject,
});

/** `outline` has the course's titles and task texts, so that a report needs only these files. */
export function writeFile(work: Work, course: string, outline: unknown, exportedAt: Time): string {
  const lessons = Object.fromEntries(work.lessons);
  const { student } = work;
  const file = { kind: KIND, version: VERSION, course, exportedAt, student, lessons, outline };
  const readable = `${JSON.stringify(file, null, 1)}\n`;
  // Indenting can double a file's size.
  return isTooBig(new Blob([readable])) ? JSON.stringify(file) : readable;
}

export const isTooBig = (file: Blob): boolean => file.size > MAX_MEGABYTES * 1e6;

/** Throws a `Refusal` unless the whole file is good. */
export async function readFile(file: Blob, course: string): Promise<ProgressFile> {
  if (isTooBig(file)) {
    throw new Refusal("progress.too_big", { limit: MAX_MEGABYTES });
  }
  const parsed = parse(await file.text());
  if (!isObject(parsed) || parsed.kind !== KIND) throw new Refusal("progress.not_progress");
  const { version } = parsed;
  if (isCount(version) && Number(version) > VERSION) throw new Refusal("progress.newer");
  if (!isWhole(parsed)) throw new Refusal("progress.damaged");
  if (parsed.course !== course) throw new Refusal("progress.foreign", { course: parsed.course });
  const lessons = new Map<string, LessonRecord>();
  for (const [lesson, written] of Object.entries(parsed.lessons)) {
    const record = readRecord(written, version);
    if (!record) throw new Refusal("progress.damaged");
    lessons.set(lesson, record);
  }
  return { student: parsed.student, lessons, exportedAt: parsed.exportedAt };
}

export const isProgressText = (text: string) => text.includes(KIND);

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(isProgressText(text) ? "progress.damaged" : "progress.not_progress");
  }
}
