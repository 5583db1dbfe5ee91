/** Ties a check of untrusted data to the type that Python defines, so that the two cannot drift. */

import * as v from "valibot";

/** A type with every optional field required, since a check that omits one would silently drop it. */
type Filled<T> = T extends object ? { [Key in keyof T]-?: Filled<T[Key]> } : T;
type AreSame<A, B> = [A, Filled<A>, B, Filled<B>] extends [B, Filled<B>, A, Filled<A>]
  ? unknown
  : "This check lacks a field or a value of its message, or has one too many";

/** `checkOf<Message>()(schema)` compiles only if the schema lets through exactly that message. */
export function checkOf<Message>() {
  return <Schema extends v.GenericSchema>(
    schema: Schema & AreSame<v.InferOutput<Schema>, Message>,
  ): v.GenericSchema<unknown, Message> => schema as v.GenericSchema<unknown, Message>;
}

export const text = (most: number) => v.pipe(v.string(), v.maxLength(most));
export const list = <Item extends v.GenericSchema>(item: Item, most = 1000) =>
  v.pipe(v.array(item), v.maxLength(most));
export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
