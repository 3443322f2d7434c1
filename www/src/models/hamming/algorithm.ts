// The Hamming Machine's equations and phases, and a sentence about each step.
import type { BitStep, HammingStep } from "hidden-bits";
import { hasColumnNoise, type RunSettings, settingOf } from "../../protocol/settings.ts";
import { percent, plural, signedNumber } from "../../util/format.ts";
import type { AlgorithmText, PhaseRow } from "../common/descriptor.ts";
import { CHANGED_BY, type HammingSnapshot } from "./protocol.ts";

export const stageNames: Record<string, string> = {
  "warm-up": "Warm-up",
  search: "Search",
  reheating: "Reheating",
  "fixed-point": "Fixed point",
  "burn-in": "Burn-in",
  sampling: "Sampling",
};

function equations(settings: RunSettings): string[] {
  if (hasColumnNoise(settings)) return [tex`p(x_{nd}{=}1)=h_d\text{ if }\max_l(z_{nl}u_{ld})=1\text{, else }b_d`];
  const minimal = settingOf(settings, "kind") === "minimal";
  return [
    tex`p(x_{nd}{=}1)=\sigma(\lambda f_{nd})`,
    minimal ? tex`f_{nd}=2\max_l(z_{nl}u_{ld})-1` : tex`f_{nd}=\sum_l z_{nl}u_{ld}`,
  ];
}

function phases(settings: RunSettings): (PhaseRow<HammingStep["phase"]> | false)[] {
  const scheme = settingOf(settings, "scheme");
  if (scheme === "fixed-point") {
    return [
      {
        phase: "latents",
        name: "Hidden bits",
        formula: tex`z_{nl}\gets[\,\sum_d\tilde x_{nd}\tilde u_{ld}+\text{votes from above}>0\,]`,
      },
      { phase: "codes", name: "Codes", formula: tex`u_{ld}\gets[\,\sum_n\tilde x_{nd}z_{nl}>0\,]` },
      { phase: "lambda", name: "Certainty", formula: tex`\lambda\gets\arg\max p(\lambda\mid X,Z,U)` },
    ];
  }
  const joint = scheme === "joint";
  const search = settingOf(settings, "search");
  return [
    joint && { phase: "joint", name: "All layers", formula: tex`z_n^{1:K}\sim p(z_n^{1:K}\mid x_n,U,\lambda)` },
    (!joint || (search && settingOf(settings, "upperCodes").length > 0)) && {
      phase: "latents",
      name: "Hidden bits",
      formula: tex`z_{nl}\sim p(z_{nl}\mid\text{all the rest})`,
    },
    { phase: "codes", name: "Codes", formula: tex`u_{ld}\sim p(u_{ld}\mid\text{all the rest})` },
    hasColumnNoise(settings)
      ? { phase: "lambda", name: "Noise rates", formula: tex`b_d,h_d\sim p(b_d,h_d\mid X,Z,U)` }
      : { phase: "lambda", name: "Certainty", formula: tex`\lambda\sim p(\lambda\mid X,Z,U)` },
    scheme === "tempering" && {
      phase: "swap",
      name: "Swap",
      formula: tex`\text{with chance }\min(1,e^{(\beta-\beta')(\ell'-\ell)})`,
    },
    search && { phase: "search", name: "Search move", formula: tex`\text{keep if }\hat p(X,U')\ge\hat p(X,U)` },
  ];
}

function narrateBit(bit: BitStep, { rowNames, firstRow }: HammingSnapshot): string {
  const { phase, layer, index, code, values, probabilities, before, after } = bit;
  const place =
    phase === "latents" ? `Row ${rowNames[index - firstRow]}, bit ${code + 1}` : `Code ${code + 1}, entry ${index + 1}`;
  const chances = values.map((value, at) => `p(${signedNumber(value)}) = ${probabilities[at]?.toFixed(3)}`).join(", ");
  const outcome =
    before === after
      ? `It stayed ${signedNumber(after)}`
      : `It went from ${signedNumber(before)} to ${signedNumber(after)}`;
  return `${place}${layer > 0 ? ` of layer ${layer + 1}` : ""}: ${chances}. ${outcome}.`;
}

function narrate(snapshot: HammingSnapshot): string {
  const { status: step, settings, extra } = snapshot;
  const { bit, swapRates } = extra;
  if (bit) return narrateBit(bit, snapshot);
  const { phase, stage, changed, done, samples } = step;
  const swaps =
    swapRates.length > 0 ? ` Swap rates, cold to hot: ${swapRates.map((rate) => percent(rate, 0)).join(", ")}.` : "";
  const where = step.layers > 1 ? `In layer ${step.layer + 1}, each` : "Each";
  const verb = stage === "fixed-point" ? "solved for" : "redrew";
  if (done && stage === "fixed-point") return "The equations have stopped. Another seed may stop somewhere else.";
  if (done) return `The reconstruction is now the mean of ${plural(samples, "sample")} from the posterior.${swaps}`;
  if (phase === "joint") return `Each row redrew all its hidden bits together: ${plural(changed, "bit")} changed.`;
  if (phase === "latents") return `${where} row ${verb} which codes it uses: ${plural(changed, "bit")} changed.`;
  if (phase === "codes") return `${where} code ${verb} its entries: ${plural(changed, "value")} changed.`;
  if (phase === "swap") return `The hot chains swept, and ${plural(changed, "pair")} swapped.${swaps}`;
  if (phase === "search")
    return `Re-seeded, split or regrouped some codes, and ${changed > 0 ? "kept the result" : "gained nothing"}.`;
  if (phase !== "lambda") return "Everything starts at random.";
  if (hasColumnNoise(settings))
    return stage === "reheating"
      ? "Each column’s two rates are held close to melt the state, then drawn apart and set free."
      : "Each column redrew its background rate b and its hit rate h.";
  if (stage === "reheating") return "λ is held low to melt the state, then raised again and set free.";
  return settingOf(settings, "learnLambda")
    ? "λ was updated. The better the fit, the higher it goes."
    : "λ is held fixed.";
}

export const algorithm: AlgorithmText<HammingSnapshot> = {
  equations,
  phases,
  narrate,
  summary: ({ status, settings }) =>
    `${status.done ? "Done" : stageNames[status.stage]}${hasColumnNoise(settings) ? "" : ` · λ = ${status.lambda.toFixed(2)}`}`,
  changed({ status: { phase, layer } }) {
    // The main panels show only the first layer.
    if (layer > 0) return undefined;
    return phase === "search" ? "weight" : CHANGED_BY[phase];
  },
};
