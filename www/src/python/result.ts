// Reads what the harness returned. A program shares its interpreter with the harness, so the text may be anything.
import type { Job, Result } from "./protocol.ts";
import { pythonText as text } from "./text.ts";

/** The checker and the page walk through a value by recursion. */
const MAX_DEPTH = 20;
const MAX_MESSAGE_LENGTH = 600;

const isValue = (value: unknown, depth: number): boolean =>
  Array.isArray(value)
    ? depth < MAX_DEPTH && value.every((item) => isValue(item, depth + 1))
    : value === null || typeof value === "string" || Number.isFinite(value);

const wholeNumber = (value: unknown) => (Number.isInteger(value) ? (value as number) : undefined);

/** There is none if the text is not of the harness's form. */
export function resultOf(json: string, { pieces, calls }: Job): Result | undefined {
  try {
    const { values, failure } = JSON.parse(json);
    if (failure) {
      const message = String(failure.message).slice(0, MAX_MESSAGE_LENGTH);
      const piece = pieces.find(({ name }) => name === failure.piece)?.name;
      return { failure: { message, piece, line: wholeNumber(failure.line), call: wholeNumber(failure.call) } };
    }
    const isWhole = calls.every(({ times = 1 }, call) => Array.isArray(values[call]) && values[call].length === times);
    if (!isWhole || values.length !== calls.length) return undefined;
    return isValue(values, 0) ? { values } : { failure: { message: text.tooLarge } };
  } catch {
    return undefined;
  }
}
