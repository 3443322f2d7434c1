import { Rbm } from "hidden-bits";
import { modelOptions } from "../run/settings.ts";
import { firstRows } from "./data.ts";
import { type Details, matrix, Session } from "./session.ts";

const SCORED_ROWS = 1000;
const SHOWN_CHAINS = 12;
/** The likelihood is costly, so it is taken about this many times in a fit. */
const LIKELIHOODS = 10;

export class RbmSession extends Session {
  readonly model = new Rbm(this.source.data, modelOptions(this.settings));
  readonly #options = this.model.settings;
  readonly #epochs = this.#options.epochs + this.#options.growEvery * (this.#options.features - 1);
  #exact = true;

  async record(): Promise<void> {
    const { phase, epochs, batches, done } = this.model.status();
    const endOfEpoch = phase === "start" || (phase === "update" && batches === 0);
    if (!endOfEpoch || (epochs % Math.ceil(this.#epochs / LIKELIHOODS) !== 0 && !done)) return;
    const rows = firstRows(this.source.heldOut ?? this.source.data, SCORED_ROWS);
    const { marginal, exact } = await this.model.likelihood(rows).finally(() => rows.free());
    this.plot(this.source.heldOut ? "heldOutMarginal" : "trainingMarginal", epochs, marginal);
    this.#exact &&= exact;
  }

  protected details(): Details {
    const { columns } = this.model;
    return {
      status: { model: "rbm", ...this.model.status() },
      features: matrix(this.model.weights(), columns),
      plannedFeatures: this.#options.features,
      chains: matrix(this.model.chains().slice(0, SHOWN_CHAINS * columns), columns),
      epochs: { planned: this.#epochs, exact: this.#exact },
      heldOutRows: this.source.heldOut && Math.min(this.source.heldOut.rows, SCORED_ROWS),
    };
  }
}
