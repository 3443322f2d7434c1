import type { BitStep, HammingStep, HfmStep, RbmStep } from "hidden-bits";
import { type RunSettings, settingOf } from "../../protocol/settings.ts";
import type { ModelStatus, Snapshot } from "../../protocol/snapshot.ts";
import { percent, plural, signedNumber } from "../../util/format.ts";
import { optionLabel } from "../controls.ts";

export const stageNames: Record<string, string> = {
  "warm-up": "Warm-up",
  search: "Search",
  reheating: "Reheating",
  "fixed-point": "Fixed point",
  "burn-in": "Burn-in",
  sampling: "Sampling",
};

export const phaseText = {
  title: ({ model }: RunSettings) => optionLabel(model),
  aside: (status: ModelStatus) =>
    status.model === "hamming"
      ? `${status.done ? "Done" : stageNames[status.stage]} · λ = ${status.lambda.toFixed(2)}`
      : `n = ${status.features}${status.model === "rbm" ? ` · ${plural(status.epochs, "epoch")}` : ""}`,
};

export function modelFormula(settings: RunSettings): string[] {
  if (settings.model === "hfm") {
    return [tex`p(x_j{=}1\mid s)=\sigma(a_j+\sum_i s_i w_{ij})`, tex`p(s)\propto e^{-g\max(m_s-1,\,0)}`];
  }
  if (settings.model === "rbm") return [tex`p(x,s)\propto\exp(b\cdot x+c\cdot s+s^{\top}Wx)`];
  const minimal = settingOf(settings, "kind") === "minimal";
  return [
    tex`p(x_{nd}{=}1)=\sigma(\lambda f_{nd})`,
    minimal ? tex`f_{nd}=2\max_l(z_{nl}u_{ld})-1` : tex`f_{nd}=\sum_l z_{nl}u_{ld}`,
  ];
}

interface PhaseRow {
  phase: ModelStatus["phase"];
  name: string;
  formula: string;
}

const row = (phase: PhaseRow["phase"], name: string, formula: string): PhaseRow => ({ phase, name, formula });

function hammingPhases(settings: RunSettings): (PhaseRow | false)[] {
  const scheme = settingOf(settings, "scheme");
  if (scheme === "fixed-point") {
    return [
      row("latents", "Hidden bits", tex`z_{nl}\gets[\,\sum_d\tilde x_{nd}\tilde u_{ld}+\text{votes from above}>0\,]`),
      row("codes", "Codes", tex`u_{ld}\gets[\,\sum_n\tilde x_{nd}z_{nl}>0\,]`),
      row("lambda", "Certainty", tex`\lambda\gets\arg\max p(\lambda\mid X,Z,U)`),
    ];
  }
  const [joint, search] = [scheme === "joint", settingOf(settings, "search")];
  return [
    joint && row("joint", "All layers", tex`z_n^{1:K}\sim p(z_n^{1:K}\mid x_n,U,\lambda)`),
    (!joint || (search && settingOf(settings, "upperCodes").length > 0)) &&
      row("latents", "Hidden bits", tex`z_{nl}\sim p(z_{nl}\mid\text{all the rest})`),
    row("codes", "Codes", tex`u_{ld}\sim p(u_{ld}\mid\text{all the rest})`),
    row("lambda", "Certainty", tex`\lambda\sim p(\lambda\mid X,Z,U)`),
    scheme === "tempering" && row("swap", "Swap", tex`\text{with chance }\min(1,e^{(\beta-\beta')(\ell'-\ell)})`),
    search && row("search", "Search move", tex`\text{keep if }\hat p(X,U')\ge\hat p(X,U)`),
  ];
}

function hfmPhases(settings: RunSettings): (PhaseRow | false)[] {
  const method = settingOf(settings, "method");
  if (method === "all-at-once") {
    return [
      row("assign", "Assign", tex`\pi\gets\arg\max_\pi\sum_a\log p(x_a\mid s_{\pi(a)})`),
      row("m-step", "M-step", tex`w_i\gets w_i+\eta\,\overline{s_i\,(x-p)}`),
    ];
  }
  return [
    row("grow", "Grow", tex`n\gets n+1,\quad w_n\gets 0`),
    method === "soft"
      ? row("m-step", "M-step", tex`a,w\gets\arg\max\sum\mathrm E_q\log p(x\mid s)-\text{ridge}`)
      : row("m-step", "M-step", tex`a,w\gets\arg\max\sum\log p(x\mid s)-\text{ridge}`),
    row("e-step", "E-step", method === "soft" ? tex`q(s)\gets p(s\mid x)` : tex`s\gets\arg\max_s\,p(x\mid s)\,p(s)`),
    settingOf(settings, "growth") === "residual" &&
      row("relabel", "Relabel", tex`s_i\gets 1-s_i\ \text{ or }\ s_i\leftrightarrow s_k`),
  ];
}

const rbmPhases = (settings: RunSettings): (PhaseRow | false)[] => [
  row("positive", "Positive", tex`\bar s=\sigma(c+Wx)`),
  row("negative", "Negative", tex`s\sim p(s\mid x'),\ x'\sim p(x\mid s),\ k\text{ times}`),
  row("update", "Update", tex`W\gets W+\eta\,(\overline{\bar s\,x^{\top}}-\overline{\bar s'x'^{\top}})`),
  settingOf(settings, "growEvery") > 0 && row("grow", "Grow", tex`n\gets n+1`),
];

export function phasesOf(settings: RunSettings): PhaseRow[] {
  return { hamming: hammingPhases, hfm: hfmPhases, rbm: rbmPhases }
    [settings.model](settings)
    .filter((row) => row !== false);
}

function narrateBit({ phase, layer, index, code, values, probabilities, before, after }: BitStep): string {
  const place = phase === "latents" ? `Row ${index + 1}, bit ${code + 1}` : `Code ${code + 1}, entry ${index + 1}`;
  const chances = values.map((value, at) => `p(${signedNumber(value)}) = ${probabilities[at]?.toFixed(3)}`).join(", ");
  const outcome =
    before === after
      ? `It stayed ${signedNumber(after)}`
      : `It went from ${signedNumber(before)} to ${signedNumber(after)}`;
  return `${place}${layer > 0 ? ` of layer ${layer + 1}` : ""}: ${chances}. ${outcome}.`;
}

function narrateHamming(step: HammingStep, { settings, swapRates = [] }: Snapshot): string {
  const { phase, stage, changed, done, samples } = step;
  const swaps =
    swapRates.length > 0 ? ` Swap rates, cold to hot: ${swapRates.map((rate) => percent(rate, 0)).join(", ")}.` : "";
  const [where, verb] = [
    step.layers > 1 ? `In layer ${step.layer + 1}, each` : "Each",
    stage === "fixed-point" ? "solved for" : "redrew",
  ];
  if (done && stage === "fixed-point") return "The equations have stopped. Another seed may stop somewhere else.";
  if (done) return `The reconstruction is now the mean of ${plural(samples, "sample")} from the posterior.${swaps}`;
  if (phase === "joint") return `Each row redrew all its hidden bits together: ${plural(changed, "bit")} changed.`;
  if (phase === "latents") return `${where} row ${verb} which codes it uses: ${plural(changed, "bit")} changed.`;
  if (phase === "codes") return `${where} code ${verb} its entries: ${plural(changed, "value")} changed.`;
  if (phase === "swap") return `The hot chains swept, and ${plural(changed, "pair")} swapped.${swaps}`;
  if (phase === "search")
    return `Re-seeded a code from a wrong cell, and ${changed > 0 ? "kept the result" : "gained nothing"}.`;
  if (phase !== "lambda") return "Everything starts at random.";
  if (stage === "reheating") return "λ is held low to melt the state, then raised again and set free.";
  return settingOf(settings, "learnLambda")
    ? "λ was updated. The better the fit, the higher it goes."
    : "λ is held fixed.";
}

function narrateRbm({ phase, done, epochs, batches, features }: RbmStep): string {
  if (done) return `Training has ended after ${plural(epochs, "epoch")}.`;
  if (phase === "positive") return `The hidden units responded to mini-batch ${batches + 1}.`;
  if (phase === "negative") return "The machine ran its own chains, to see what it believes in.";
  if (phase === "update") return "The weights moved towards the data, and away from the chains.";
  return phase === "grow"
    ? `Hidden unit ${features} starts with small random weights.`
    : "The weights start small and random.";
}

function narrateHfm({ phase, changed, done, features, exact }: HfmStep, { settings }: Snapshot): string {
  const method = settingOf(settings, "method");
  if (method === "all-at-once") {
    if (done) return `The rounds have ended, with ${plural(features, "feature")}.`;
    if (phase === "assign")
      return `The drawn states were dealt out again, ${exact ? "exactly" : "in blocks"}: ${plural(changed, "row")} moved.`;
    return phase === "m-step"
      ? "The weights took one pass of mini-batch steps."
      : "The states are drawn from the prior, and the weights start at random.";
  }
  if (phase === "e-step" && method === "soft" && !done)
    return "Each row weighed every state by its posterior probability.";
  if (done) return `EM has converged with ${plural(features, "feature")}.`;
  if (phase === "grow") return `Feature ${features} starts with no weights, switched on in ${plural(changed, "row")}.`;
  if (phase === "m-step") return "The weights were fitted to the rows’ hidden bits.";
  if (phase === "e-step")
    return `Each row ${exact ? "tried every state" : "searched for a better state"}: ${plural(changed, "row")} moved.`;
  if (phase === "relabel") return `Features were flipped or swapped to suit the prior: ${plural(changed, "move")}.`;
  return "With no features, every row gets the average picture.";
}

/** What the latest step did, in a sentence. */
export function narrate(snapshot: Snapshot): string {
  const { status, bit } = snapshot;
  if (bit) return narrateBit(bit);
  if (status.model === "rbm") return narrateRbm(status);
  return status.model === "hfm" ? narrateHfm(status, snapshot) : narrateHamming(status, snapshot);
}
