// Other cores, which each take a part of an HFM's large steps.
import * as core from "../pkg/core.js";
import { wrongType } from "./errors.js";
import type { Gate } from "./pauses.js";
import { requireCore } from "./runtime.js";

/** Passes a job's bytes to `help` in another worker, and gives what that returned. */
export type Helper = (job: Uint8Array) => Promise<Uint8Array | undefined>;

/** Does a job that an `Hfm` gave to one of its `helpers`, and returns the reply. */
export function help(job: Uint8Array): Uint8Array {
  requireCore();
  if (!(job instanceof Uint8Array)) throw wrongType("Give the bytes that the helper was given, as a Uint8Array.");
  core.reserve(4 * job.length);
  return core.help(job);
}

/** A helper that has not replied in this time is not waited for. Its part is done by the model, with the same result. */
const PATIENCE_MILLISECONDS = 60_000;

/** The helpers whose reply is overdue. They get no further job until it comes. */
const silent = new WeakSet<Helper>();

async function ask(helper: Helper, job: Uint8Array, gate: Gate): Promise<Uint8Array | undefined> {
  if (silent.has(helper)) return undefined;
  const reply = Promise.resolve(helper(job)).finally(() => silent.delete(helper));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const overdue = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => {
      silent.add(helper);
      resolve(undefined);
    }, PATIENCE_MILLISECONDS);
  });
  // An abort does not wait for a helper either.
  return Promise.race([reply, overdue, ...(gate.aborted ? [gate.aborted] : [])]).finally(() => clearTimeout(timer));
}

/** @internal The helpers as the core calls them. */
export const crewOf = (helpers: readonly Helper[], gate: Gate): Helper[] =>
  Array.from(helpers, (helper) => (job: Uint8Array) => ask(helper, job, gate));
