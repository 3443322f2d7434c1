// The study that only the RBM has, and what the RBM adds to the general ones.
import { Dataset, type Rbm } from "hidden-bits";
import { type RunSettings, settingOf } from "../../../protocol/settings.ts";
import { useAndFree } from "../../../session/source.ts";
import { type Context, firstTrainingRows, rowsFigure, type Study } from "../../common/worker/study.ts";
import { text } from "./text.ts";

const GIBBS_STEPS = 300;
const SLOWED_STEPS = 60;
const SLOWED_MS = 50;
const COMPARED_ROWS = 200;

/** Runs block Gibbs chains from the data and from noise, to see whether they forget where they began. */
export const gibbs: Study<Rbm> = async function* (context) {
  const { model, source, freeLater } = context;
  const fromData = firstTrainingRows(context, 12);
  const blank = freeLater(
    Dataset.fromArray(new Float32Array(fromData.rows * model.columns), fromData.rows, model.columns),
  );
  let rows = [fromData, freeLater(blank.flipped(0.5))];
  for (let step = 1; step <= GIBBS_STEPS; step++) {
    const drawn = rows.map((start, part) => useAndFree(start, (start) => model.gibbs(start, 1, 2 * step + part)));
    rows = drawn.map(({ data }) => freeLater(data));
    yield drawn.map(({ probabilities }, part) => rowsFigure(source, text.gibbs(part === 0, step), probabilities));
    // The first steps change the most, so they are slowed down to be seen.
    if (step <= SLOWED_STEPS) await new Promise((resolve) => setTimeout(resolve, SLOWED_MS));
  }
};

export const generatedCaption = (settings: RunSettings) => text.generated(settingOf(settings, "generationSteps"));

/** Says how likely the machine finds the hidden states of some unseen rows, beside those of its training rows. */
export async function transferRemark(context: Context<Rbm>, rows: Dataset): Promise<string> {
  const { model } = context;
  const unseen = await model.stateWeight(rows);
  const training = await model.stateWeight(firstTrainingRows(context, COMPARED_ROWS));
  return text.stateWeights(unseen - training);
}
