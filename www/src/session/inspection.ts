// Works out which variable the inspector should show, and has the model explain it.
import type { Variable } from "hidden-bits";
import type { AnyModel } from "../protocol/models.ts";
import type { Inspection, LayerShape, View } from "../protocol/snapshot.ts";
import { nameOfRow, type Source } from "./source.ts";

/** The kind of variable that a phase changes, and the layer that it works on. */
export type PhaseTarget = Pick<Variable, "kind" | "layer">;

interface LatestStep {
  target: PhaseTarget;
  /** If the step redrew a single variable, the inspector shows that one, whatever was asked for. */
  redrawn?: Variable;
}

export function inspect(
  { model, source }: { model: AnyModel; source: Source },
  shapes: LayerShape[],
  { target, redrawn }: LatestStep,
  view: View,
): Inspection | undefined {
  if (!view.variable) return undefined;
  const asked = { row: 0, feature: 0, column: 0, layer: 0, ...view.variable };
  const wanted = { ...asked, ...(view.followsPhase && { layer: 0, ...target }), ...redrawn };

  // The model may have fewer layers, features or columns than when the variable was picked.
  const layer = Math.min(wanted.layer, shapes.length - 1);
  const shape = shapes[layer] ?? { features: 0, columns: model.columns };
  const row = Math.min(wanted.row, model.rows - 1);
  const feature = Math.max(Math.min(wanted.feature, shape.features - 1), 0);
  const column = Math.min(wanted.column, shape.columns - 1);
  const variable: Variable = {
    cell: { kind: "cell", row, column, layer } as const,
    weight: { kind: "weight", feature, column, layer } as const,
    bit: { kind: "bit", row, feature, layer } as const,
  }[wanted.kind];
  const canExplain = shape.features > 0 || variable.kind === "cell";
  const explanation = canExplain ? model.explain(variable) : undefined;
  const isMissing = variable.kind === "cell" && layer === 0 && explanation?.value === null;
  return {
    variable,
    row: { name: nameOfRow(source, row), isId: source.ids !== undefined },
    shape,
    layers: shapes.length,
    explanation,
    guess: isMissing ? model.explainGuess(variable) : undefined,
  };
}
