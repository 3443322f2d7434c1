// What the page's side and the worker's side of the Hamming Machine agree on.
import type { BitStep, HammingStep } from "hidden-bits";
import type { Matrix } from "../../protocol/matrix.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import type { ChangedBy, GeneralStudyName } from "../common/protocol.ts";

export type HammingCurve = "dataError" | "cleanError";
export type HammingStudy = GeneralStudyName | "chains" | "prior" | "errors";

/** The kind of variable that each phase redraws. The other phases redraw neither kind. */
export const CHANGED_BY: ChangedBy<HammingStep> = { latents: "bit", joint: "bit", codes: "weight" };

/** A layer above the first, which explains the hidden bits of the layer beneath it. */
export interface UpperLayer {
  latents: Matrix;
  /** Its codes, over the hidden bits of the layer beneath. */
  codes: Matrix;
  /** The same codes, passed down through the layers beneath so that they look like rows of data. */
  pictures: Matrix;
  reconstruction: Matrix;
  lambda: number;
  /** The share of the shown cells that this layer's reconstruction gets wrong, and the same for the first layer. */
  errors: { own: number; first: number };
}

export interface HammingExtra {
  upperLayers: UpperLayer[];
  /** With noise for each column, a row of background rates and a row of hit rates, as `Session.noiseRates` gives them. */
  noiseRates?: Matrix;
  /** Under tempering, the share of swaps made between each chain and the next. */
  swapRates: number[];
  /** If the latest step redrew a single variable, the details of that draw. */
  bit?: BitStep;
}

export type HammingSnapshot = Snapshot<HammingStep, HammingExtra>;

export const isHamming = (snapshot: Snapshot): snapshot is HammingSnapshot => snapshot.status.model === "hamming";
