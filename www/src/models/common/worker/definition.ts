// The worker's side of a model: what its folder supplies, and the form in which the full worker uses that.
import { Dataset } from "hidden-bits";
import type { Matrix } from "../../../protocol/matrix.ts";
import type { AnyModel } from "../../../protocol/models.ts";
import { modelOptions, type RunSettings } from "../../../protocol/settings.ts";
import type { SessionClass } from "../../../session/session.ts";
import { useAndFree } from "../../../session/source.ts";
import type { RefitReport } from "./refits.ts";
import type { Context, Study } from "./study.ts";

/** A further worker works this long and then waits to be asked again, so that an abandoned study uses no CPU. */
export const SLICE_MS = 100;

export type ModelClass<Model extends AnyModel> = new (data: Dataset, options: ReturnType<typeof modelOptions>) => Model;

interface Definition<Model extends AnyModel> {
  Model: ModelClass<Model>;
  Session: SessionClass;
  /** The studies, under the same names as in the model's descriptor. */
  studies: Record<string, Study<Model>>;
  /** What a fit started by `refitInParallel` reports after each slice of work. */
  refitResult?(model: Model, fit: { done: boolean; heldOut?: Dataset }): unknown;
}

export interface Refit {
  advance(): Promise<RefitReport<unknown>>;
  free(): void;
}

/** Every model looks the same in this form, so the worker can keep them all in one table. */
export interface WorkerModel {
  Session: SessionClass;
  beginStudy(name: string, context: Context): ReturnType<Study>;
  beginRefit(settings: RunSettings, rows: Matrix, heldOut?: Matrix): Refit;
}

const datasetOf = ({ values, rows, columns }: Matrix) => Dataset.fromArray(values, rows, columns);

export function defineWorkerModel<Model extends AnyModel>(definition: Definition<Model>): WorkerModel {
  const { Model, Session, studies, refitResult } = definition;
  return {
    Session,

    beginStudy(name, { model, ...context }) {
      const study = studies[name];
      if (!study || !(model instanceof Model)) throw new Error("This model does not have that study.");
      return study({ ...context, model });
    },

    beginRefit(settings, rows, heldOutRows) {
      // Refits run on the CPU, because several workers would only queue for the one GPU.
      const options = modelOptions({ ...settings, backend: "cpu" });
      const model = useAndFree(datasetOf(rows), (data) => new Model(data, options));
      const heldOut = heldOutRows && datasetOf(heldOutRows);
      return {
        async advance() {
          const deadline = performance.now() + SLICE_MS;
          let done = false;
          while (!done && performance.now() < deadline) done = (await model.step()).done;
          return { done, result: await refitResult?.(model, { done, heldOut }) };
        },
        free() {
          model.free();
          heldOut?.free();
        },
      };
    },
  };
}
