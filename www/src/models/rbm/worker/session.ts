import { Rbm } from "hidden-bits";
import type { RunPoint } from "../../../protocol/run.ts";
import { modelOptions, settingOf } from "../../../protocol/settings.ts";
import { type Details, matrix, Session } from "../../../session/session.ts";
import { firstRows, type Source } from "../../../session/source.ts";

/** As many as an HFM scores, while the sum over states is short. */
const SCORED_ROWS = { short: 10_000, long: 1000, shortUpTo: 8 };
const SHOWN_CHAINS = 12;
/** The likelihood is costly, so it is taken about this many times in a fit. */
const LIKELIHOODS = 10;

export class RbmSession extends Session<Rbm> {
  readonly #scored = firstRows(this.source.heldOut ?? this.source.data, this.#scoredRows);

  get #scoredRows(): number {
    return settingOf(this.run.settings, "features") <= SCORED_ROWS.shortUpTo ? SCORED_ROWS.short : SCORED_ROWS.long;
  }

  constructor(point: RunPoint, source: Source) {
    super(point, source, (data, settings) => new Rbm(data, modelOptions(settings)));
  }

  get #epochs(): number {
    const { epochs, growEvery, features } = this.model.settings;
    return epochs + growEvery * (features - 1);
  }

  async record(): Promise<void> {
    const { phase, epochs, batches, done } = this.status;
    const endOfEpoch = phase === "start" || (phase === "update" && batches === 0);
    if (!endOfEpoch || (epochs % Math.ceil(this.#epochs / LIKELIHOODS) !== 0 && !done)) return;
    const { marginal } = await this.model.likelihood(this.#scored);
    this.plot(this.source.heldOut ? "heldOutMarginal" : "trainingMarginal", epochs, marginal);
  }

  protected details(): Details {
    const { columns, settings } = this.model;
    const exact = this.status.features <= settings.exactLimit && this.#scored.missingCells === 0;
    return {
      status: { model: "rbm", ...this.status },
      features: matrix(this.model.weights(), columns),
      plannedFeatures: settings.features,
      chains: matrix(this.model.chains().slice(0, SHOWN_CHAINS * columns), columns),
      epochs: { planned: this.#epochs, exact },
      heldOutRows: this.source.heldOut && this.#scored.rows,
    };
  }

  override free(): void {
    this.#scored.free();
    super.free();
  }
}
