import { cosines, Hfm } from "hidden-bits";
import { modelOptions, settingOf } from "../run/settings.ts";
import type { Snapshot } from "../run/snapshot.ts";
import { type Details, matrix, Session } from "./session.ts";

const GENERATED = 24;

export class HfmSession extends Session {
  protected readonly model = new Hfm(this.source.data, modelOptions(this.settings));

  async record(): Promise<void> {
    const { step, phase, features, converged, objective, joint } = this.model.status();
    this.plot("objective", step, objective);
    if (phase === "start") this.#plotPlantedModel();
    if (phase === "grow") this.marks.push({ x: step, name: String(features) });
    if (!converged) return;
    const heldOut = await this.model.likelihood(this.source.heldOut);
    this.plot("trainingJoint", features, joint);
    this.plot("heldOutJoint", features, heldOut.joint);
    this.plot("heldOutMarginal", features, heldOut.marginal);
  }

  /** The score of the true weights on the same rows, as a level line. */
  #plotPlantedModel(): void {
    const { data, truth } = this.source;
    if (!truth || this.settings.dataset !== "four-features") return;
    const start = { bias: new Float32Array(data.columns), weights: truth };
    const planted = new Hfm(data, { g: settingOf(this.settings, "g"), start });
    for (const x of [0, settingOf(this.settings, "features")]) this.plot("plantedJoint", x, planted.status().joint);
    planted.free();
  }

  #truth(weights: Float32Array): Snapshot["truth"] {
    const { truth } = this.source;
    if (!truth) return undefined;
    const features = matrix(truth, this.model.columns);
    if (this.settings.dataset !== "four-features") return { features };
    const all = matrix(cosines(weights, truth, features.columns), features.rows);
    const inPlace = (_: unknown, index: number) => all.values[index * (all.columns + 1)] ?? 0;
    return { features, cosines: Array.from({ length: Math.min(all.rows, all.columns) }, inPlace) };
  }

  protected details(): Details {
    const { columns, settings } = this.model;
    const weights = this.model.weights();
    const drawn = this.model.generate(GENERATED, settings.seed);
    drawn.data.free();
    return {
      status: { model: "hfm", ...this.model.status() },
      features: matrix(weights, columns),
      plannedFeatures: settings.features,
      truth: this.#truth(weights),
      generated: matrix(drawn.probabilities, columns),
      exactUpTo: settings.exactLimit,
      backend: this.model.backend.message,
    };
  }
}
