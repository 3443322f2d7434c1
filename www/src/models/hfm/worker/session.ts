import { cosines, Hfm, type HfmStep } from "hidden-bits";
import { entryOf } from "../../../protocol/catalogue.ts";
import type { RunPoint } from "../../../protocol/run.ts";
import { matters, modelOptions, type RunSettings, settingOf } from "../../../protocol/settings.ts";
import type { Snapshot, View } from "../../../protocol/snapshot.ts";
import { type Details, matrix, Session } from "../../../session/session.ts";
import { firstRows, type Source, useAndFree } from "../../../session/source.ts";

const GENERATED = 24;
/** For a model with more weights than this, searching is slow, so fewer held-out rows are scored. */
const MANY_WEIGHTS = 10_000;
const FEW_ROWS = 500;

function firstFeatures(settings: RunSettings): number {
  const [all, first] = [settingOf(settings, "features"), settingOf(settings, "firstFeatures")];
  return matters(settings, "firstFeatures") ? Math.min(first || all, all) : all;
}

export class HfmSession extends Session<Hfm> {
  /** The weights of the model that made the data, if it was one of this kind. */
  readonly #planted = entryOf(this.settings).planted ? this.source.truth : undefined;

  constructor(point: RunPoint, source: Source) {
    super(
      point,
      source,
      (data, settings) => new Hfm(data, { ...modelOptions(settings), features: firstFeatures(settings) }),
    );
  }

  get #features(): number {
    return settingOf(this.settings, "features");
  }

  get #heldOutRows(): number {
    const most = this.#features * this.model.columns > MANY_WEIGHTS ? FEW_ROWS : Number.POSITIVE_INFINITY;
    return Math.min(this.source.heldOut?.rows ?? 0, most);
  }

  protected override async afterStep(status: HfmStep): Promise<void> {
    await super.afterStep(status);
    if (this.done && this.status.features < this.#features) await this.update({ features: this.#features });
  }

  protected override async update(change: Partial<RunSettings>): Promise<void> {
    await super.update(change);
    this.#plotPlantedModel();
  }

  async record(): Promise<void> {
    const { step, features, converged, objective, joint } = this.status;
    this.plot("objective", step, objective);
    if (!this.series.plantedJoint) this.#plotPlantedModel();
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
    if (!this.#planted) return;
    const [{ data }, { g, features }] = [this.source, this.model.settings];
    const planted = new Hfm(data, { g, start: { bias: new Float32Array(data.columns), weights: this.#planted } });
    this.series.plantedJoint = [0, features].map((x) => [x, planted.status().joint]);
    planted.free();
  }

  #truth(weights: Float32Array): Snapshot["truth"] {
    const { truth } = this.source;
    if (!truth) return undefined;
    const features = matrix(truth, this.model.columns);
    if (!this.#planted) return { features };
    const all = matrix(cosines(weights, truth, features.columns), features.rows);
    const inPlace = (_: unknown, index: number) => all.values[index * (all.columns + 1)] ?? 0;
    return { features, cosines: Array.from({ length: Math.min(all.rows, all.columns) }, inPlace) };
  }

  protected details(_rows: unknown, view: View): Details {
    const { columns, settings, backend } = this.model;
    const weights = this.model.weights();
    const drawn = view.generated ? this.model.generate(GENERATED, settings.seed) : undefined;
    return {
      status: { model: "hfm", ...this.status },
      features: matrix(weights, columns),
      plannedFeatures: this.#features,
      heldOutRows: this.#heldOutRows,
      truth: this.#truth(weights),
      generated: drawn && useAndFree(drawn.data, () => matrix(drawn.probabilities, columns)),
      exactUpTo: settings.exactLimit,
      backend: backend.message,
      usedGpu: backend.gpuBatches > 0,
    };
  }
}
