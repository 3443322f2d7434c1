// Finds what would make a question unfair, beside what would be a mistake in an exercise too.
import type { QuestionBlock } from "../markup/blocks.ts";
import { evaluate, numberOf } from "../markup/evaluate.ts";
import { Mistake } from "../markup/fields.ts";
import { INLINE_NUMBER } from "../markup/markdown.ts";
import type { Readings } from "../util/readings.ts";
import { oneLine } from "./asked.ts";
import { variantText as text } from "./text.ts";

/** Throws a `Mistake` if a student who works from a value that `fixed` or `percent` has rounded would be marked wrong. */
export function checkRounding({ ask, marking }: QuestionBlock, readings: Readings): void {
  if (marking.type !== "number") return;
  for (const { expression, line } of ask.needs) {
    const [value] = expression.type === "call" && ["fixed", "percent"].includes(expression.name) ? expression.of : [];
    if (value?.type !== "symbol" || value.indices.length > 0) continue;
    const written = String(evaluate(expression, readings)).replace("−", "-");
    const read = { ...readings, [value.name]: Number.parseFloat(written) / (written.endsWith("%") ? 100 : 1) };
    const error = numberOf(marking.answer.expression, read) - numberOf(marking.answer.expression, readings);
    if (Math.abs(error) > marking.within + 1e-12) throw new Mistake(line, text.rounded(value.name, written));
  }
}

/** A choice is recorded by its option's text, which is the same in every variant. */
export function checkOptions({ marking }: QuestionBlock): void {
  const seen = new Set<string>();
  for (const option of marking.type === "choice" ? marking.options : []) {
    if (option.text.search(INLINE_NUMBER) >= 0) throw new Mistake(option.line, text.filledOption);
    if (!option.text || seen.has(oneLine(option.text))) throw new Mistake(option.line, text.repeatedOption);
    seen.add(oneLine(option.text));
  }
}
