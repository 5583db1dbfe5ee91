import type { Event } from "../runtime/messages";

/** What the student does in a lab. The page answers some types itself, such as "copy". */
export interface LabEvent extends Event {
  /** Training sent it, and the student is not waiting for its answer. */
  isSlice?: boolean;
}
