// Refusing the slips that JavaScript would let through with a wrong answer.
import { withCode, wrongType } from "./errors.js";

/** Gives the options back, unless they are not a plain object or have a name that is not among `names`. */
export function known<Options extends object>(
  call: string,
  options: Options,
  names: (keyof Options & string)[],
): Options {
  const isObject = typeof options === "object" && options !== null;
  if (!isObject || "free" in options || Symbol.iterator in options) {
    const hint = isObject && "free" in options ? " For new rows, use infer or restore." : "";
    throw wrongType(`${call} takes its options in an object: { ${names.join(", ")} }.${hint}`);
  }
  const unknown = Object.entries(options).find(
    ([name, value]) => value !== undefined && !(names as string[]).includes(name),
  );
  if (!unknown) return options;
  const message = `${call} has no option called "${unknown[0]}". Use any of: ${names.join(", ")}. Settings go to the constructor.`;
  throw withCode("unknown-setting", new Error(message));
}

/** Row numbers. A mask of true and false would otherwise pass for the rows 1 and 0. */
export function indices(rows: ArrayLike<number>): Float64Array {
  if (typeof rows !== "object" || rows === null)
    throw wrongType("Give the numbers of the rows in an array, such as [0, 5].");
  return Float64Array.from(rows, (row: unknown) => {
    if (typeof row === "boolean")
      throw wrongType("Give the numbers of the rows, such as [0, 5], not a mask of true and false.");
    return Number(row);
  });
}
