/** Tiny validators for parsed JSON. Every page loads them, so they use no library. */

type Check = (value: unknown) => boolean;

export const isText: Check = (value) => typeof value === "string";
export const isFlag: Check = (value) => typeof value === "boolean";
export const isCount: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

export function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

export function mapOf(check: Check): Check {
  return (value) => isObject(value) && Object.values(value).every(check);
}

/** The compiler insists on a check for each field of `T`. */
export function shape<T>(fields: Record<keyof T, Check>) {
  const checks = Object.entries<Check>(fields);
  return (value: unknown): value is T =>
    isObject(value) && checks.every(([name, check]) => check(value[name]));
}
