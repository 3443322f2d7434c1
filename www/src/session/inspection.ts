// Finds the variable that the inspector should show, and has the model explain it.
import type { Hamming, Hfm, Rbm, Variable } from "hidden-bits";
import type { ModelStatus, Snapshot, View } from "../protocol/snapshot.ts";
import type { Details } from "./session.ts";

const CHANGED_BY: Partial<Record<ModelStatus["phase"], Variable["kind"]>> = {
  latents: "bit",
  joint: "bit",
  grow: "bit",
  "e-step": "bit",
  assign: "bit",
  positive: "bit",
  codes: "weight",
  "m-step": "weight",
  update: "weight",
};

export function inspect(
  model: Hamming | Hfm | Rbm,
  { status, features, upperLayers, bit }: Details,
  view: View,
): Snapshot["inspection"] {
  if (!view.variable) return undefined;
  let wanted = { row: 0, feature: 0, column: 0, layer: 0, ...view.variable };
  if (view.followsPhase)
    wanted = {
      ...wanted,
      kind: CHANGED_BY[status.phase] ?? "cell",
      layer: status.model === "hamming" && status.phase !== "lambda" ? status.layer : 0,
    };
  if (bit)
    wanted = {
      ...wanted,
      kind: CHANGED_BY[bit.phase] ?? "bit",
      layer: bit.layer,
      feature: bit.code,
      [bit.phase === "latents" ? "row" : "column"]: bit.index,
    };

  // The model may have fewer layers, features or columns than when the variable was picked.
  const layer = Math.min(wanted.layer, upperLayers?.length ?? 0);
  const { rows: count, columns } = upperLayers?.[layer - 1]?.codes ?? features;
  const [row, feature, column] = [
    Math.min(wanted.row, model.rows - 1),
    Math.max(Math.min(wanted.feature, count - 1), 0),
    Math.min(wanted.column, columns - 1),
  ];
  const variable: Variable = {
    cell: { kind: "cell", row, column, layer } as const,
    weight: { kind: "weight", feature, column, layer } as const,
    bit: { kind: "bit", row, feature, layer } as const,
  }[wanted.kind];
  return {
    variable,
    shape: { features: count, columns },
    explanation: count > 0 || variable.kind === "cell" ? model.explain(variable) : undefined,
  };
}
