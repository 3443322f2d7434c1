import type { CoreErrorCode, Refusal } from "../pkg/core.js";

/** What kind of error was thrown. Unlike a message, it stays the same from release to release. */
export type ErrorCode = CoreErrorCode | "not-loaded" | "load-failed" | "freed";

/** What the package throws. It may also be a `TypeError` or a `RangeError`. */
export interface HiddenBitsError extends Error {
  code: ErrorCode;
  /** For a file that cannot be read: the reason, and the options that might suit the file. */
  refusal?: Refusal;
}

export const withCode = (code: ErrorCode, error: Error): HiddenBitsError => Object.assign(error, { code });

/** The error for an argument of the wrong type. */
export const wrongType = (message: string): HiddenBitsError => withCode("invalid-argument", new TypeError(message));

/** The error for an argument that has the right type and an impossible value. */
export const outOfRange = (message: string): HiddenBitsError => withCode("invalid-argument", new RangeError(message));
