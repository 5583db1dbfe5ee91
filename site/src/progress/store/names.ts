/** The names under which work is stored. It imports nothing, because each lesson's head has a copy. */

/** `home` is the site's path. It has no spaces, so no course's prefix starts with another's. */
export const prefixOf = (home: string) => `tinkerbook ${home} `;

export const STUDENT_KEY = "student";
export const LAST_IMPORT_KEY = "last import";
export const lessonKey = (lesson: string) => `lesson ${lesson}`;
/** The row with the text that was last taken in from `key` in localStorage. */
export const takenKey = (key: string) => `taken ${key}`;
