import type {
  Boltzmann,
  BoltzmannFit,
  Classes,
  ClassesFit,
  Coins,
  CoinsFit,
  Deal,
  Dealing,
  Listing,
  Mixing,
  Noise,
  NoisePosterior,
  Regression,
  RegressionFit,
  SmallChain,
  SmallMachine,
  Transitions,
  Walk,
} from "../pkg/core.js";
import * as core from "../pkg/core.js";
import { requireCore } from "./runtime.js";

/** The smallest case of each idea, with every quantity worked out by the plain equations. The course draws these. */
export interface Toys {
  /** Every state of one picture's hidden bits, with its prior, likelihood, posterior and full conditionals. */
  listing(machine: SmallMachine): Listing;
  /** A picture drawn from one state. */
  drawPicture(machine: SmallMachine, state: number, seed: number): Uint8Array;
  /** Where a Gibbs chain is after some single draws. */
  walk(chain: SmallChain, draws: number): Walk;
  /** That chain's transition matrices, and their power for some sweeps. */
  transitions(chain: SmallChain, sweeps: number): Transitions;
  /** Four such chains, with their autocorrelation and R-hat. */
  mixing(chain: SmallChain, sweeps: number): Mixing;
  /** The posterior of λ, given counts of right and wrong pixels. */
  noise(counts: Noise): NoisePosterior;
  /** EM for two coins, with its lower bound. */
  coins(problem: Coins): CoinsFit;
  /** The same for any small mixture. */
  classes(problem: Classes): ClassesFit;
  /** The HFM's M-step for one pixel. */
  regression(problem: Regression): RegressionFit;
  /** The scores for dealing four states to four pictures. */
  dealing(problem: Dealing): Deal;
  /** The exact gradient of an RBM with one hidden unit. */
  boltzmann(problem: Boltzmann): BoltzmannFit;
}

const loaded =
  <Args extends unknown[], Report>(solve: (...args: Args) => Report) =>
  (...args: Args) => {
    requireCore();
    return solve(...args);
  };

export const toys: Toys = {
  listing: loaded((machine) => core.Toys.listing(machine)),
  drawPicture: loaded((machine, state, seed) => core.drawPicture(machine, state, seed)),
  walk: loaded((chain, draws) => core.Toys.walk(chain, draws)),
  transitions: loaded((chain, sweeps) => core.Toys.transitions(chain, sweeps)),
  mixing: loaded((chain, sweeps) => core.Toys.mixing(chain, sweeps)),
  noise: loaded((counts) => core.Toys.noise(counts)),
  coins: loaded((problem) => core.Toys.coins(problem)),
  classes: loaded((problem) => core.Toys.classes(problem)),
  regression: loaded((problem) => core.Toys.regression(problem)),
  dealing: loaded((problem) => core.Toys.dealing(problem)),
  boltzmann: loaded((problem) => core.Toys.boltzmann(problem)),
};
