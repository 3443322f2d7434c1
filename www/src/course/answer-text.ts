// What is said beside a typed number. It depends on the text and the tolerance, and never on the right answer.
import { readAnswer, type TypedNumber } from "../markup/read-answer.ts";
import { plural } from "../util/format.ts";

const signed = (value: number) => String(value).replaceAll("-", "−");

/** A worked value has at least six significant digits and three decimals, and a bare one has all that were typed. */
function meaningOf({ value, working }: TypedNumber): string {
  if (!working) return signed(value);
  const [rounded, exact] = [Math.abs(value) < 1000 ? value.toPrecision(6) : value.toFixed(3), value.toPrecision(14)];
  return `${working} ${Number(rounded) === Number(exact) ? "=" : "≈"} ${signed(Number(rounded))}`;
}

export function readAs(typed: string): string {
  if (!typed.trim()) return "";
  const [first, second] = readAnswer(typed).map(meaningOf);
  if (!first) return "This cannot be read as a number. Try 0.25, 3/8 or −ln 6.";
  return second
    ? `Read as ${first} or as ${second}, since the comma can mean either. Write the one that you mean.`
    : `Read as ${first}.`;
}

/** A wide tolerance would tell how large the answer is, so it is not given. */
export function precisionOf(within: number): string {
  if (within === 0) return "Give it exactly.";
  if (within >= 0.5) return "The nearest whole number is close enough.";
  const places = Math.ceil(Math.log10(0.5 / within) - 1e-9);
  return `Give it to within ${signed(within)}. Rounding the result to ${plural(places, "decimal place")} is close enough.`;
}
