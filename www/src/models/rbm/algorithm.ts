// The RBM's equation and phases, and a sentence about each step.
import type { RbmStep } from "hidden-bits";
import { type RunSettings, settingOf } from "../../protocol/settings.ts";
import { plural } from "../../util/format.ts";
import type { AlgorithmText, PhaseRow } from "../common/descriptor.ts";
import { CHANGED_BY, type RbmSnapshot } from "./protocol.ts";

const equations = () => [tex`p(x,s)\propto\exp(b\cdot x+c\cdot s+s^{\top}Wx)`];

const phases = (settings: RunSettings): (PhaseRow<RbmStep["phase"]> | false)[] => [
  { phase: "positive", name: "Positive", formula: tex`\bar s=\sigma(c+Wx)` },
  { phase: "negative", name: "Negative", formula: tex`s\sim p(s\mid x'),\ x'\sim p(x\mid s),\ k\text{ times}` },
  {
    phase: "update",
    name: "Update",
    formula: tex`W\gets W+\eta\,(\overline{\bar s\,x^{\top}}-\overline{\bar s'x'^{\top}})`,
  },
  settingOf(settings, "growEvery") > 0 && { phase: "grow", name: "Grow", formula: tex`n\gets n+1` },
];

function narrate({ status }: RbmSnapshot): string {
  const { phase, done, epochs, batches, features } = status;
  if (done) return `Training has ended after ${plural(epochs, "epoch")}.`;
  if (phase === "positive") return `The hidden units responded to mini-batch ${batches + 1}.`;
  if (phase === "negative") return "The machine ran its own chains, to see what it believes in.";
  if (phase === "update") return "The weights moved towards the data, and away from the chains.";
  return phase === "grow"
    ? `Hidden unit ${features} starts with small random weights.`
    : "The weights start small and random.";
}

export const algorithm: AlgorithmText<RbmSnapshot> = {
  equations,
  phases,
  narrate,
  summary: ({ status }) => `n = ${status.features} · ${plural(status.epochs, "epoch")}`,
  changed: ({ status }) => CHANGED_BY[status.phase],
};
