// What the worker can work out for the course's small figures, and for its marks.
import type { OneRow, PriorSummary, Toys, toCsv } from "hidden-bits";
import type { Matrix } from "./matrix.ts";

/** One model's part in the contest of classes against bits. */
export interface Contestant {
  parts: Matrix;
  rebuilt: Matrix;
  /** The log-likelihood of a held-out picture. */
  score: number;
}

export interface ToyCalls extends Toys {
  toCsv: typeof toCsv;
  /** A noisy calculator digit, under the seven bars as codes. */
  digit(
    digit: number,
    noise: number,
    lambda: number,
    state: number,
  ): OneRow & { picture: Float32Array; codes: Matrix; width: number };
  /** The HFM's prior at each of some values of g. */
  priors(features: number, couplings: number[]): PriorSummary[];
  /** A mixture and an HFM of one size, fitted to the same random bars. */
  classesAndBits(size: number): Promise<{ pictures: Matrix; width: number; classes: Contestant; bits: Contestant }>;
}

/** Makes one of those calls. */
export type Core = <Name extends keyof ToyCalls>(
  name: Name,
  ...args: Parameters<ToyCalls[Name]>
) => Promise<Awaited<ReturnType<ToyCalls[Name]>>>;
