import type { BitStep, HammingStep, HfmStep } from "hidden-bits";
import { type RunSettings, settingOf } from "../run/settings.ts";
import type { ModelStatus, Snapshot } from "../run/snapshot.ts";
import { optionLabel } from "./controls.ts";
import { plural, signedNumber } from "./format.ts";

export const stageNames: Record<string, string> = {
  "warm-up": "Warm-up",
  search: "Search",
  "burn-in": "Burn-in",
  sampling: "Sampling",
};

export const phaseText = {
  title: ({ model }: RunSettings) => optionLabel(model),
  aside: (status: ModelStatus) =>
    status.model === "hamming"
      ? `${status.done ? "Done" : stageNames[status.stage]} · λ = ${status.lambda.toFixed(2)}`
      : `n = ${status.features}`,
};

export function modelFormula(settings: RunSettings): string[] {
  if (settings.model === "hfm") {
    return [tex`p(x_j{=}1\mid s)=\sigma(a_j+\sum_i s_i w_{ij})`, tex`p(s)\propto e^{-g\max(m_s-1,\,0)}`];
  }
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

const HAMMING: PhaseRow[] = [
  { phase: "latents", name: "Hidden bits", formula: tex`z_{nl}\sim p(z_{nl}\mid\text{all the rest})` },
  { phase: "codes", name: "Codes", formula: tex`u_{ld}\sim p(u_{ld}\mid\text{all the rest})` },
  { phase: "lambda", name: "Noise level", formula: tex`\lambda\sim p(\lambda\mid X,Z,U)` },
  { phase: "search", name: "Search move", formula: tex`\text{keep if }p(X,Z',U')\ge p(X,Z,U)` },
];

const HFM: PhaseRow[] = [
  { phase: "grow", name: "Grow", formula: tex`n\gets n+1,\quad w_n\gets 0` },
  { phase: "m-step", name: "M-step", formula: tex`a,w\gets\arg\max\sum\log p(x\mid s)-\text{ridge}` },
  { phase: "e-step", name: "E-step", formula: tex`s\gets\arg\max_s\,p(x\mid s)\,p(s)` },
  { phase: "relabel", name: "Relabel", formula: tex`s_i\gets 1-s_i\ \text{ or }\ s_i\leftrightarrow s_k` },
];

export function phasesOf(settings: RunSettings): PhaseRow[] {
  if (settings.model === "hfm") {
    return HFM.filter(({ phase }) => phase !== "relabel" || settingOf(settings, "growth") === "residual");
  }
  return HAMMING.filter(({ phase }) => phase !== "search" || settingOf(settings, "search"));
}

function narrateBit({ phase, index, code, values, probabilities, before, after }: BitStep): string {
  const place = phase === "latents" ? `Row ${index + 1}, bit ${code + 1}` : `Code ${code + 1}, pixel ${index + 1}`;
  const chances = values.map((value, at) => `p(${signedNumber(value)}) = ${probabilities[at]?.toFixed(3)}`).join(", ");
  const outcome =
    before === after
      ? `It stayed ${signedNumber(after)}`
      : `It went from ${signedNumber(before)} to ${signedNumber(after)}`;
  return `${place}: ${chances}. ${outcome}.`;
}

function narrateHamming({ phase, changed, done, samples }: HammingStep, settings: RunSettings): string {
  if (done) return `The reconstruction is now the mean of ${plural(samples, "sample")} from the posterior.`;
  if (phase === "latents") return `Each row redrew which codes it uses: ${plural(changed, "bit")} changed.`;
  if (phase === "codes") return `Each code redrew its pixels: ${plural(changed, "pixel")} changed.`;
  if (phase === "search")
    return `Re-seeded a code from a wrong pixel, and ${changed > 0 ? "kept the result" : "gained nothing"}.`;
  if (phase !== "lambda") return "Everything starts at random.";
  return settingOf(settings, "learnLambda")
    ? "λ was redrawn. The better the fit, the higher it goes."
    : "λ is held fixed.";
}

function narrateHfm({ phase, changed, done, features, exact }: HfmStep): string {
  if (done) return `EM has converged with ${plural(features, "feature")}.`;
  if (phase === "grow") return `Feature ${features} starts with no weights, switched on in ${plural(changed, "row")}.`;
  if (phase === "m-step") return "The weights were fitted to the rows’ hidden bits.";
  if (phase === "e-step")
    return `Each row ${exact ? "tried every state" : "searched for a better state"}: ${plural(changed, "row")} moved.`;
  if (phase === "relabel") return `Features were flipped or swapped to suit the prior: ${plural(changed, "move")}.`;
  return "With no features, every row gets the average picture.";
}

/** What the latest step did, in a sentence. */
export function narrate({ status, bit, settings }: Snapshot): string {
  if (bit) return narrateBit(bit);
  return status.model === "hfm" ? narrateHfm(status) : narrateHamming(status, settings);
}
