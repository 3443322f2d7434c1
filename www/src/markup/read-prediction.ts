// Reads a prediction's question and options, which may hold numbers from its figure.
import { toyNamed } from "../toys/index.ts";
import type { FigureBlock } from "./blocks.ts";
import { symbolsIn } from "./expression.ts";
import { Mistake } from "./fields.ts";
import { renderInline } from "./markdown.ts";
import { type BlockContext, filled } from "./read-parts.ts";
import { surveyOf } from "./survey.ts";

export function readWording(figure: FigureBlock, context: BlockContext) {
  const { fields } = context;
  const ask = filled(fields.required("ask"), context, { standIn: "…" });
  const options = fields.all("option").map((field) => filled(field, context, { standIn: "…", toHtml: renderInline }));
  const needs = [ask, ...options].flatMap(({ needs }) => needs);
  const ofRun = !toyNamed(figure.show) && needs.find(({ expression }) => symbolsIn(expression).length > 0);
  if (ofRun)
    surveyOf(context).flaws.push(
      new Mistake(ofRun.line, "A run has no readings until the reader has predicted. Write the number itself."),
    );
  return { ask, options, isFilled: needs.length > 0 && !ofRun };
}
