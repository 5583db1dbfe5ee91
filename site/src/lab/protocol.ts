/** What a lab and Python say to each other. See core/messages.py. */

export interface LabEvent {
  type: string;
  name?: string;
  key?: string;
  /** Training sent it, and the student is not waiting for its answer. */
  isSlice?: boolean;
  /** The student has not let go yet, so it is drawn but earns nothing. */
  passing?: boolean;
  [detail: string]: unknown;
}

export interface Session {
  state: object;
  attempt?: object;
}

export interface ControlDisplay {
  value?: string | number | boolean;
  text: string;
  unit?: string;
  html?: string;
  problem?: string;
}

export interface Drawing {
  session: Session;
  view: string;
  description: string;
  challenge: string | null;
  locked: string[];
  controls: Record<string, ControlDisplay>;
}

export interface Reaction extends Drawing {
  earned: string[];
  notes: Record<string, string>;
  changed: boolean;
  refusal: { name: string; problem: string } | null;
}

export interface Solution {
  frames: Reaction[];
  captions: string[];
}
