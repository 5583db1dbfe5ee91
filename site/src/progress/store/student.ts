/** The name and ids of the student whose work this browser holds. */

import { isStudent, type Student } from "../transfer/file";
import { STUDENT_KEY } from "./names";
import { changeWork, readWork } from "./records";
import type { Rows } from "./rows";
import { parsed } from "./values";

/** Details that have yet to be stored, or that storage refused. */
let unsaved: Partial<Student> = {};

export function studentIn(rows: Rows): Student {
  const stored = parsed(rows.get(STUDENT_KEY));
  return { ...(isStudent(stored) ? stored : { id: "", name: "" }), ...unsaved };
}

export async function student(): Promise<Student> {
  return studentIn((await readWork([STUDENT_KEY])).rows);
}

/** Keep these details, and give the student an id if they have none. */
export async function identify(details: Partial<Student> = {}): Promise<Student> {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const pending = { ...unsaved, ...details };
  unsaved = pending;
  try {
    const rows = await changeWork([STUDENT_KEY], (rows) => {
      const known = studentIn(rows);
      rows.set(STUDENT_KEY, JSON.stringify({ ...known, id: known.id || id }));
    });
    if (unsaved === pending) unsaved = {};
    return studentIn(rows);
  } catch {
    if (!(await student()).id) unsaved.id ??= id;
    return student();
  }
}
