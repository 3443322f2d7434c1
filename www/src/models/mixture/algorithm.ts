// The mixture's equations and phases, and a sentence about each step.
import type { MixtureStep } from "hidden-bits";
import { type RunSettings, settingOf } from "../../protocol/settings.ts";
import { plural } from "../../util/format.ts";
import type { AlgorithmText, PhaseRow } from "../common/descriptor.ts";
import { CHANGED_BY, type MixtureSnapshot } from "./protocol.ts";

const equations = (_: RunSettings, { extra }: MixtureSnapshot) => [
  extra.hasQuestions
    ? tex`p(x)=\sum_k\pi_k\prod_{\text{options}}\mu_{ki}^{x_i}\prod_{\text{bits}}\mu_{ki}^{x_i}(1-\mu_{ki})^{1-x_i}`
    : tex`p(x)=\sum_k\pi_k\prod_i\mu_{ki}^{x_i}(1-\mu_{ki})^{1-x_i}`,
];

const isSoft = (settings: RunSettings) => settingOf(settings, "method") === "soft";

function phases(settings: RunSettings): (PhaseRow<MixtureStep["phase"]> | false)[] {
  const restarts = settingOf(settings, "restarts") > 1;
  return [
    {
      phase: "e-step",
      name: "E-step",
      formula: isSoft(settings)
        ? tex`\gamma_{nk}\gets p(k\mid x_n)`
        : tex`\gamma_{nk}\gets[\,k=\arg\max p(k\mid x_n)\,]`,
    },
    {
      phase: "m-step",
      name: "M-step",
      formula: tex`\mu_k\gets\frac1{N_k}\sum_n\gamma_{nk}x_n,\ \ \pi_k\gets\frac{N_k}N`,
    },
    isSoft(settings) && {
      phase: "extrapolate",
      name: "Extrapolate",
      formula: tex`\pi,\mu\gets\text{where EM is heading}`,
    },
    restarts && { phase: "restart", name: "Restart", formula: tex`\mu\gets\text{a random start}` },
    restarts && { phase: "choose", name: "Choose", formula: tex`\pi,\mu\gets\text{those of the best run}` },
  ];
}

function narrate({ status: { phase, done, changed, run }, settings }: MixtureSnapshot): string {
  if (done)
    return run > 1 ? `EM converged in each of ${plural(run, "run")}. This is the best of them.` : "EM has converged.";
  if (phase === "m-step") return "Each class became the mean of its rows, with a few pseudo-counts.";
  if (phase === "extrapolate")
    return "EM was creeping, so it tried a jump along its path. A jump is kept only if it raises the objective.";
  if (phase === "restart") return `That run has converged, perhaps to a poor optimum. Run ${run} starts elsewhere.`;
  if (phase !== "e-step") return "Each class starts as the mean row, leaning towards one real row.";
  const what = isSoft(settings) ? "was shared among the classes by Bayes’ rule" : "went to its best class";
  return `Each row ${what}: ${plural(changed, "row")} changed their best class.`;
}

export const algorithm: AlgorithmText<MixtureSnapshot> = {
  equations,
  phases,
  narrate,
  summary: ({ status, settings }) => (status.done ? "Done" : `Run ${status.run} of ${settingOf(settings, "restarts")}`),
  changed: ({ status }) =>
    status.phase === "restart" || status.phase === "extrapolate" ? "weight" : CHANGED_BY[status.phase],
};
