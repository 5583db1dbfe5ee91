/** A request and its reply, by the request's `op`. Python defines them: see messages.ts. */

import type { Behind, Crash, Failure, Operations } from "./messages";

export type Op = keyof Operations;

/** The worker puts a student's own files in place for a run. Python is not sent them. */
interface OwnFiles {
  ownFiles?: Map<string, Uint8Array<ArrayBuffer>>;
}

export type RequestTo<Which extends Op = Op> = { op: Which } & Requests[Which];
type Requests = {
  [Each in Op]: Operations[Each]["request"] & (Each extends "run" ? OwnFiles : unknown);
};

/** What the operation returns. */
export type ResultOf<Which extends Op> = Operations[Which]["reply"];

/** What Python says to a request, if the interpreter survives it. */
export type ReplyTo<Which extends Op = Op> = ResultOf<Which> | Failure;

/** Only a worker that runs students' code survives a crash, or can be behind. */
export type RunnerReplyTo<Which extends Op = Op> = ReplyTo<Which> | Crash | Behind;
