// Judges a number that a reader has typed.
import type { Readings } from "../util/readings.ts";
import type { Formula, Marking } from "./blocks.ts";
import { numberOf } from "./evaluate.ts";
import { parseExpression } from "./expression.ts";

/**
 * Reads a number, a percentage or a sum such as 3/8. A comma is a decimal point, unless the right answer is 1,000 or
 * more, in which case it separates the thousands.
 */
function readAnswer(typed: string, wanted: number): number {
  const signs: Record<string, string> = {
    "−": "-",
    "–": "-",
    "×": "*",
    "÷": "/",
    "%": "/100",
    ",": Math.abs(wanted) >= 1000 ? "" : ".",
  };
  try {
    return numberOf(parseExpression(typed.replace(/^\s*\+/, "").replace(/[−–×÷%,]/g, (sign) => signs[sign] ?? sign)));
  } catch {
    return Number.NaN;
  }
}

export interface JudgedNumber {
  /** NaN if no number could be read. */
  given: number;
  isRight: boolean;
  /** What to say of the slip that gives this number, as HTML. */
  because?: string;
}

export function judgeNumber(
  marking: Extract<Marking, { type: "number" }>,
  typed: string,
  readings: Readings,
): JudgedNumber {
  const given = readAnswer(typed, numberOf(marking.answer.expression, readings));
  const matches = ({ answer }: { answer: Formula }) =>
    Math.abs(given - numberOf(answer.expression, readings)) <= marking.within + 1e-12;
  const isRight = matches(marking);
  return { given, isRight, because: isRight ? undefined : marking.slips.find(matches)?.because };
}
