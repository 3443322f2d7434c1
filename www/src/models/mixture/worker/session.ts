// Fits a mixture by EM, and records its likelihood and its lower bound at every step.
import { Mixture } from "hidden-bits";
import type { Matrix } from "../../../protocol/matrix.ts";
import type { RunPoint } from "../../../protocol/run.ts";
import { modelOptions } from "../../../protocol/settings.ts";
import type { PhaseTarget } from "../../../session/inspection.ts";
import { type Details, Session } from "../../../session/session.ts";
import type { Source } from "../../../session/source.ts";
import { CHANGED_BY, type MixtureCurve, type MixtureExtra } from "../protocol.ts";

export class MixtureSession extends Session<Mixture, MixtureExtra> {
  readonly xAxes: Record<MixtureCurve, string> = { marginal: "step", lowerBound: "step" };

  constructor(point: RunPoint, source: Source) {
    super(point, source, (data, settings) => new Mixture(data, modelOptions(settings)));
  }

  features(): Float32Array {
    return this.model.probabilities();
  }

  override bars(): Float32Array {
    return this.model.features();
  }

  protected phaseTarget(): PhaseTarget {
    return { kind: CHANGED_BY[this.status.phase] ?? "cell" };
  }

  async record(): Promise<void> {
    const { step, phase, run, marginal, lowerBound } = this.status;
    if (this.marks.at(-1)?.name !== String(run)) this.marks.push({ x: step, name: String(run) });
    this.plot("marginal", step, marginal);
    // Before a run's first E-step the bound is so loose that it would flatten the rest of the chart.
    if (phase !== "start" && phase !== "restart") this.plot("lowerBound", step, lowerBound);
  }

  protected details(features: Matrix): Details<MixtureExtra> {
    const hasQuestions = this.source.data.questions.length > 0;
    return { extra: { shares: [...this.model.shares()], hasQuestions }, plannedFeatures: features.rows };
  }
}
