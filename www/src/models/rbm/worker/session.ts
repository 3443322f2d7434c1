// Trains an RBM by contrastive divergence, and records its likelihood every few epochs.
import { Rbm } from "hidden-bits";
import { matrix } from "../../../protocol/matrix.ts";
import type { RunPoint } from "../../../protocol/run.ts";
import { modelOptions, settingOf } from "../../../protocol/settings.ts";
import type { PhaseTarget } from "../../../session/inspection.ts";
import { type Details, Session } from "../../../session/session.ts";
import { firstRows, type Source } from "../../../session/source.ts";
import { CHANGED_BY, type RbmCurve, type RbmExtra } from "../protocol.ts";

/** A small machine is scored on as many rows as an HFM, so that the two compare. A larger one is slow to score. */
const SCORED_ROWS = { small: 10_000, large: 1000 };
const MAX_SMALL_FEATURES = 8;
const SHOWN_CHAINS = 12;
/** The likelihood is costly, so it is taken about this many times in a fit. */
const LIKELIHOODS = 10;

export class RbmSession extends Session<Rbm, RbmExtra> {
  readonly xAxes: Record<RbmCurve, string> = { trainingMarginal: "epoch", heldOutMarginal: "epoch" };
  readonly #scored = firstRows(this.source.heldOut ?? this.source.data, this.#scoredRows);

  get #scoredRows(): number {
    return settingOf(this.run.settings, "features") <= MAX_SMALL_FEATURES ? SCORED_ROWS.small : SCORED_ROWS.large;
  }

  constructor(point: RunPoint, source: Source) {
    super(point, source, (data, settings) => new Rbm(data, modelOptions(settings)));
  }

  get #plannedEpochs(): number {
    const { epochs, growEvery, features } = this.model.settings;
    return epochs + growEvery * (features - 1);
  }

  features(): Float32Array {
    return this.model.weights();
  }

  override bias(): Float32Array {
    return this.model.bias();
  }

  protected phaseTarget(): PhaseTarget {
    return { kind: CHANGED_BY[this.status.phase] ?? "cell" };
  }

  async record(): Promise<void> {
    const { phase, epochs, batches, done } = this.status;
    const endOfEpoch = phase === "start" || (phase === "update" && batches === 0);
    if (!endOfEpoch || (epochs % Math.ceil(this.#plannedEpochs / LIKELIHOODS) !== 0 && !done)) return;
    const { marginal } = await this.model.likelihood(this.#scored);
    this.plot(this.source.heldOut ? "heldOutMarginal" : "trainingMarginal", epochs, marginal);
  }

  protected details(): Details<RbmExtra> {
    const { columns, settings } = this.model;
    const exact = this.status.features <= settings.exactLimit && this.#scored.missingCells === 0;
    const chains = matrix(this.model.chains().slice(0, SHOWN_CHAINS * columns), columns);
    return {
      extra: { chains, plannedEpochs: this.#plannedEpochs, exact },
      plannedFeatures: settings.features,
      heldOutRows: this.source.heldOut && this.#scored.rows,
    };
  }

  override free(): void {
    this.#scored.free();
    super.free();
  }
}
