// Studies of Markov chains.
import { Chains, Dataset, type Rbm } from "hidden-bits";
import { modelOptions } from "../../run/settings.ts";
import type { Figure } from "../../run/studies.ts";
import { figureText as text } from "../../text/studies.ts";
import { once } from "../source.ts";
import { numbered, REFIT_ROWS, rowsFigure, type Study, some } from "./context.ts";

const GIBBS_STEPS = 300;
const SLOWED_STEPS = 60;
const SLOWED_MS = 50;

export const chains: Study = async function* (context) {
  const data = some(context, REFIT_ROWS);
  const group = context.own(new Chains(data, modelOptions(context.settings)));
  const figure = (): Figure => ({
    type: "lines",
    ...text.chains(data.rows, group.convergence()),
    series: group.machines.map((machine, chain) => ({ name: text.chain(chain), points: numbered(machine.trace()) })),
  });
  for (let steps = 1; !(await group.step()).done; steps++) yield steps % 30 === 0 ? [figure()] : undefined;
  yield [figure()];
};

export const gibbs: Study<Rbm> = async function* (context) {
  const { model, source, own } = context;
  const fromData = some(context, 12);
  const blank = own(Dataset.fromArray(new Float32Array(fromData.rows * model.columns), fromData.rows, model.columns));
  let rows = [fromData, own(blank.flipped(0.5))];
  for (let step = 1; step <= GIBBS_STEPS; step++) {
    const drawn = rows.map((start, part) => once(start, (start) => model.gibbs(start, 1, 2 * step + part)));
    rows = drawn.map(({ data }) => own(data));
    yield drawn.map(({ probabilities }, part) => rowsFigure(source, text.gibbs(part === 0, step), probabilities));
    // The first steps change the most, so they are slowed down to be seen.
    if (step <= SLOWED_STEPS) await new Promise((resolve) => setTimeout(resolve, SLOWED_MS));
  }
};
