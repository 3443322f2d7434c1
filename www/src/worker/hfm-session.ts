import { cosines, Hfm, type HfmStep } from "hidden-bits";
import { matters, modelOptions, settingOf } from "../run/settings.ts";
import type { Snapshot } from "../run/snapshot.ts";
import { firstRows } from "./data.ts";
import { type Details, matrix, Session } from "./session.ts";

const GENERATED = 24;
/** For a model with more weights than this, searching is slow, so fewer held-out rows are scored. */
const MANY_WEIGHTS = 10_000;
const FEW_ROWS = 500;

export class HfmSession extends Session {
  readonly #features = settingOf(this.settings, "features");
  readonly #first = matters(this.settings, "firstFeatures") ? settingOf(this.settings, "firstFeatures") : 0;
  model = new Hfm(this.source.data, {
    ...modelOptions(this.settings),
    features: Math.min(this.#first || this.#features, this.#features),
  });
  /** The steps of a smaller model that this one continues. */
  #earlierSteps = 0;
  readonly #heldOutRows = Math.min(
    this.source.heldOut?.rows ?? 0,
    this.#features * this.model.columns > MANY_WEIGHTS ? FEW_ROWS : Number.POSITIVE_INFINITY,
  );

  #status(): HfmStep {
    const status = this.model.status();
    return {
      ...status,
      step: this.#earlierSteps + status.step,
      done: status.done && status.features === this.#features,
    };
  }

  override async step(): Promise<void> {
    const smaller = this.model;
    if (smaller.status().done) {
      this.#earlierSteps = smaller.status().step;
      const start = { bias: smaller.bias(), weights: smaller.weights() };
      this.model = new Hfm(this.source.data, { ...modelOptions(this.settings), start });
      smaller.free();
    }
    await super.step();
    this.done = this.#status().done;
  }

  async record(): Promise<void> {
    const { step, phase, features, converged, objective, joint } = this.#status();
    this.plot("objective", step, objective);
    if (phase === "start") this.#plotPlantedModel();
    if (features > 0 && this.marks.at(-1)?.name !== String(features))
      this.marks.push({ x: step, name: String(features) });
    if (!converged) return;
    this.plot("trainingJoint", features, joint);
    if (!this.source.heldOut) return;
    const rows = firstRows(this.source.heldOut, this.#heldOutRows);
    const heldOut = await this.model.likelihood(rows).finally(() => rows.free());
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
      status: { model: "hfm", ...this.#status() },
      features: matrix(weights, columns),
      plannedFeatures: this.#features,
      heldOutRows: this.#heldOutRows,
      truth: this.#truth(weights),
      generated: matrix(drawn.probabilities, columns),
      exactUpTo: settings.exactLimit,
      backend: this.model.backend.message,
    };
  }
}
