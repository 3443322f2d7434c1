// The HFM's equations and phases, and a sentence about each step.
import type { HfmStep } from "hidden-bits";
import { type RunSettings, settingOf } from "../../protocol/settings.ts";
import { plural } from "../../util/format.ts";
import type { AlgorithmText, PhaseRow } from "../common/descriptor.ts";
import { CHANGED_BY, type HfmSnapshot, hasLearnedPrior } from "./protocol.ts";

const equations = (settings: RunSettings) => [
  tex`p(x_j{=}1\mid s)=\sigma(a_j+\sum_i s_i w_{ij})`,
  hasLearnedPrior(settings) ? tex`p(s_i{=}1)=r_i` : tex`p(s)\propto e^{-g\max(m_s-1,\,0)}`,
];

const GRADIENT_STEP = {
  phase: "m-step",
  name: "M-step",
  formula: tex`w_i\gets w_i+\eta\,\overline{s_i\,(x-p)}`,
} as const;
const RELABEL = {
  phase: "relabel",
  name: "Relabel",
  formula: tex`s_i\gets 1-s_i\ \text{ or }\ s_i\leftrightarrow s_k`,
} as const;

function phases(settings: RunSettings): (PhaseRow<HfmStep["phase"]> | false)[] {
  const method = settingOf(settings, "method");
  if (method === "all-at-once") {
    return [
      { phase: "assign", name: "Assign", formula: tex`\pi\gets\arg\max_\pi\sum_a\log p(x_a\mid s_{\pi(a)})` },
      GRADIENT_STEP,
    ];
  }
  if (method === "monte-carlo")
    return [
      { phase: "e-step", name: "E-step", formula: tex`s_i\sim p(s_i\mid x,s_{-i})` },
      GRADIENT_STEP,
      !hasLearnedPrior(settings) && RELABEL,
    ];
  return [
    { phase: "grow", name: "Grow", formula: tex`n\gets n+1,\quad w_n\gets 0` },
    method === "soft"
      ? { phase: "m-step", name: "M-step", formula: tex`a,w\gets\arg\max\sum\mathrm E_q\log p(x\mid s)-\text{ridge}` }
      : { phase: "m-step", name: "M-step", formula: tex`a,w\gets\arg\max\sum\log p(x\mid s)-\text{ridge}` },
    {
      phase: "e-step",
      name: "E-step",
      formula: method === "soft" ? tex`q(s)\gets p(s\mid x)` : tex`s\gets\arg\max_s\,p(x\mid s)\,p(s)`,
    },
    settingOf(settings, "growth") === "residual" && RELABEL,
  ];
}

function narrate({ status, settings }: HfmSnapshot): string {
  const { phase, changed, done, features, exact } = status;
  const method = settingOf(settings, "method");
  if (method === "all-at-once") {
    if (done) return `The rounds have ended, with ${plural(features, "feature")}.`;
    if (phase === "assign")
      return `The drawn states were dealt out again, ${exact ? "exactly" : "in blocks"}: ${plural(changed, "row")} moved.`;
    return phase === "m-step"
      ? "The weights took one pass of mini-batch steps."
      : "The states are drawn from the prior, and the weights start at random.";
  }
  if (method === "monte-carlo" && !done && phase !== "relabel") {
    if (phase === "e-step") return `A mini-batch redrew its bits by Gibbs sampling: ${plural(changed, "row")} moved.`;
    return phase === "m-step"
      ? "The weights took a step up the gradient at those bits."
      : "The weights start at random.";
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

export const algorithm: AlgorithmText<HfmSnapshot> = {
  equations,
  phases,
  narrate,
  summary: ({ status }) => `n = ${status.features}`,
  changed: ({ status: { phase } }) => (phase === "relabel" ? "weight" : CHANGED_BY[phase]),
};
