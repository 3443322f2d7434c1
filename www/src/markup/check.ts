// Finds the mistakes that show only once a lesson's formulas have numbers.
import type { Readings } from "../util/readings.ts";
import type { DerivationBlock, ExerciseBlock, Formula, PredictionBlock, QuestionBlock } from "./blocks.ts";
import { evaluate, numberOf, shown } from "./evaluate.ts";
import { symbolsIn } from "./expression.ts";
import { atLine, Mistake } from "./fields.ts";

/** Two sides of a step may differ by this much, which allows for a slope that was taken by a finite difference. */
const TOLERANCE = { relative: 1e-6, absolute: 1e-7 };

type Asked = PredictionBlock | ExerciseBlock | QuestionBlock;

/** The figure's readings, with the symbols that a derivation adds. */
export const withLets = ({ lets }: DerivationBlock, readings: Readings) =>
  lets.reduce(
    (known, { name, expression, line }) =>
      Object.assign(known, { [name]: atLine(line, () => evaluate(expression, known)) }),
    { ...readings },
  );

/** Throws a `Mistake` at the first step that does not follow from the line before it. */
export function checkDerivation(block: DerivationBlock, figureReadings: Readings): void {
  const readings = withLets(block, figureReadings);
  let before = 0;
  for (const { expression, line, relation } of block.steps) {
    const value = atLine(line, () => numberOf(expression, readings));
    const slack = TOLERANCE.absolute + TOLERANCE.relative * Math.abs(value);
    const holds =
      (relation === "at most" || before >= value - slack) && (relation === "at least" || before <= value + slack);
    if (relation && !holds)
      throw new Mistake(
        line,
        `This step does not hold: the line above is ${shown(before)}, and this one is ${shown(value)}.`,
      );
    before = value;
  }
}

/** The formulas that a question works out from the settings that it owns. */
export function ownFormulas(block: Asked): Formula[] {
  if (block.kind === "prediction") {
    const texts = [block.because, ...(block.wording ? [block.wording.ask, ...block.wording.options] : [])];
    return [...block.options.map(({ when }) => when), ...texts.flatMap(({ needs }) => needs)];
  }
  const { marking, solution } = block;
  return [
    ...(marking.type === "number" ? [marking, ...marking.slips].map(({ answer }) => answer) : []),
    ...(solution?.needs ?? []),
    ...(block.kind === "question" ? block.ask.needs : []),
  ];
}

export const needsFigure = (block: Asked) =>
  ownFormulas(block).some(({ expression }) => symbolsIn(expression).length > 0);

/** Throws a `Mistake` if a question could not be marked. */
export function checkQuestion(block: Asked, readings: Readings): void {
  for (const { expression, line } of ownFormulas(block)) {
    const value = atLine(line, () => shown(evaluate(expression, readings)));
    if (/NaN|Infinity/.test(value))
      throw new Mistake(line, `This comes to ${value}. Look for a division by 0, or a logarithm of it.`);
  }
  if (block.kind === "prediction" && !block.options.some(({ when }) => numberOf(when.expression, readings)))
    throw new Mistake(block.line, "None of these options comes true. Check each “when”.");
  if (block.kind === "prediction" || block.marking.type !== "number") return;
  const { answer, within, slips } = block.marking;
  const values = slips.map((slip) => numberOf(slip.answer.expression, readings));
  const repeated = slips.find((_, index) =>
    values.slice(0, index).some((value) => Math.abs(value - (values[index] as number)) <= within),
  );
  if (repeated)
    throw new Mistake(
      repeated.answer.line,
      "This slip gives the same number as an earlier one. Change the numbers, or remove it.",
    );
  const right = slips.find(
    (slip) => Math.abs(numberOf(slip.answer.expression, readings) - numberOf(answer.expression, readings)) <= within,
  );
  if (right)
    throw new Mistake(right.answer.line, "This slip gives the right answer. Change the numbers, or remove it.");
}
