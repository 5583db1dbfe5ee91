/** The types that a SCORM package's build, its player and its pages share. */

import type { Required } from "../progress/store/finished";
import type { LessonRecord } from "../progress/store/format";

/** Written into the launch page by author/commands/scorm. */
export interface Packed {
  course: string;
  /** The first page, from the launch page. */
  start: string;
  steps: Step[];
  words: Record<
    "score" | "sent" | "not_sent" | "stale" | "refused" | "no_credit" | "no_lms",
    string
  >;
}

export interface Step {
  lesson: string;
  section: keyof Required;
  id: string;
  /** Short names for it in suspend_data: today's, and then those from before it was renamed. */
  codes: string[];
  required: boolean;
}

/** Where an attempt's work is kept. The empty name is the store that first attempts share. */
export interface Stores {
  store: string;
  /** Those of the attempts before it at the same steps, the latest last. */
  earlierStores: string[];
}

/** The launch page holds the session with the LMS, and the course's pages come and go in its frame. */
export interface Player {
  student: { id: string; name: string };
  attempt: Stores;
  /** Report the record's ticks, and add those that only the LMS has. */
  exchange(lesson: string, record: LessonRecord): void;
}

declare global {
  interface Window {
    tinkerbookPlayer?: Player;
  }
}
