// What the experiments share: small statistics, formatting, and the shape of a finding.

export const range = (count) => Array.from({ length: count }, (_, index) => index);
export const sum = (values) => Array.from(values).reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export { median } from "../lib/median.mjs";
export const argmax = (values) => Array.from(values).indexOf(Math.max(...values));
export const rowsOf = (values, columns) =>
  range(values.length / columns).map((i) => values.slice(i * columns, (i + 1) * columns));
export const rms = (values) => Math.sqrt(mean(values.map((value) => value * value)));

export const fixed = (value, digits = 2) => value.toFixed(digits).replace("-", "−");
export const list = (values, digits = 2) => Array.from(values, (value) => fixed(value, digits)).join(", ");
export const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;

/** Awaits `make(item)` for each item in turn. */
export async function each(items, make) {
  const results = [];
  for (const item of items) results.push(await make(item));
  return results;
}

export async function fitted(model) {
  await model.fit();
  return model;
}

/** Fits an HFM, and collects `read(step)` whenever EM converges: entry i is for i + 1 features. */
export async function growthPath(hfm, read) {
  const path = [];
  for (let step = hfm.status(); !step.done; ) {
    step = await hfm.step();
    if (step.converged) path.push(await read(step));
  }
  return path;
}

/** A claim of a source, what we measured, and whether that confirms it. Null means that there is nothing to test. */
export const finding = (source, claim, measured, holds) => ({
  source,
  claim,
  measured,
  verdict: holds === null ? "No figure to test" : holds ? "Agrees" : "**Differs**",
});

/** Something that neither source tries. */
export const extra = (question, measured) => ({ source: "Ours", claim: question, measured, verdict: "" });

export const NEEDS_DATA = "Not run: it needs the real file, under `HIDDEN_BITS_DATA`.";
