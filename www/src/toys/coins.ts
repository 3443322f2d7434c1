// The toys of EM with two coins.
import type { CoinsFit } from "hidden-bits";
import { type Symbols, upTo } from "../util/readings.ts";
import { choice, list, number, type Solved, type Toy } from "./toy.ts";

export type CoinSettings = {
  heads: number[];
  tosses: number;
  a: number;
  b: number;
  shares: number[];
  method: "soft" | "hard";
  last: "start" | "e-step" | "m-step";
};

type From = Solved<CoinSettings, CoinsFit>;

/** EM has converged when an M-step would move no bias by more than this. */
const CONVERGED = 2e-4;

/** A round that has been given no share yet is split evenly. */
export const sharesOf = ({ heads, shares }: CoinSettings) => heads.map((_, round) => shares[round] ?? 0.5);

const byCoin = ([A = 0, B = 0]: readonly number[]) => ({ A, B });

const eStep = ({ settings, report }: From): Partial<CoinSettings> => ({
  shares: report.rounds.map(({ responsibilities, best }) =>
    settings.method === "hard" ? Number(best === 0) : (responsibilities[0] as number),
  ),
  last: "e-step",
});

const mStep = ({ report: { bestMu } }: From): Partial<CoinSettings> => ({ a: bestMu[0], b: bestMu[1], last: "m-step" });

const symbols: Symbols<From> = {
  rounds: ["#1", "Every round", ({ settings }) => upTo(settings.heads.length)],
  coins: ["#1", "Both coins", () => ["A", "B"]],
  A: ["A", "The first coin", () => "A"],
  B: ["B", "The second coin", () => "B"],
  heads: ["h_#1", "The number of heads in a round", ({ settings }) => settings.heads],
  tails: [
    "t_#1",
    "The number of tails in a round",
    ({ settings }) => settings.heads.map((heads) => settings.tosses - heads),
  ],
  mu: ["\\mu_#1", "A coin’s chance of heads", ({ settings }) => byCoin([settings.a, settings.b])],
  pi: ["\\pi_#1", "The chance that a coin is picked", () => byCoin([0.5, 0.5])],
  q: [
    "q_#1(#2)",
    "The share of a round that is credited to a coin",
    ({ settings }) => sharesOf(settings).map((share) => byCoin([share, 1 - share])),
  ],
  likelihood: [
    "p(x_#1\\mid #2)",
    "The chance of a round’s tosses, given the coin",
    ({ report }) => report.rounds.map(({ likelihoods }) => byCoin(likelihoods)),
  ],
  joint: [
    "p(x_#1,#2)",
    "The chance of picking a coin and then getting a round’s tosses",
    ({ report }) => report.rounds.map(({ joints }) => byCoin(joints)),
  ],
  marginal: [
    "p(x_#1)",
    "The chance of a round’s tosses, whichever coin made them",
    ({ report }) => report.rounds.map(({ marginal }) => marginal),
  ],
  responsibility: [
    "p(#2\\mid x_#1)",
    "A coin’s responsibility for a round",
    ({ report }) => report.rounds.map(({ responsibilities }) => byCoin(responsibilities)),
  ],
  roundBound: [
    "\\mathcal L_#1(q,\\theta)",
    "One round’s lower bound",
    ({ report }) => report.rounds.map(({ bound }) => bound),
  ],
  gap: [
    "\\mathrm{KL}_#1",
    "The divergence of a round’s shares from its posterior",
    ({ report }) => report.rounds.map(({ gap }) => gap),
  ],
  creditedHeads: ["H_#1", "The heads that are credited to a coin", ({ report }) => byCoin(report.heads)],
  creditedTails: ["T_#1", "The tails that are credited to a coin", ({ report }) => byCoin(report.tails)],
  best: ["\\mu_#1^{\\text{new}}", "The bias that an M-step gives a coin", ({ report }) => byCoin(report.bestMu)],
  slope: [
    "\\frac{\\partial Q}{\\partial\\mu_A}",
    "The slope of the weighted log-likelihood, measured by nudging coin A’s bias",
    ({ report }) => report.slope,
  ],
  logLikelihood: ["\\ell(\\theta)", "The log-likelihood of all the rounds", ({ report }) => report.now.likelihood],
  bound: ["\\mathcal L(q,\\theta)", "The lower bound, with the present shares", ({ report }) => report.now.bound],
  boundAfterE: [
    "\\mathcal L(q^{\\text{new}},\\theta)",
    "The bound after an E-step",
    ({ report }) => report.afterEStep.bound,
  ],
  boundAfterM: [
    "\\mathcal L(q^{\\text{new}},\\theta^{\\text{new}})",
    "The bound after the M-step that follows it",
    ({ report }) => report.afterBoth.bound,
  ],
  logLikelihoodAfter: [
    "\\ell(\\theta^{\\text{new}})",
    "The log-likelihood after both",
    ({ report }) => report.afterBoth.likelihood,
  ],
};

function coinToy(title: string, heads: number[], a: number, secondIsKnown: boolean): Toy<CoinSettings, CoinsFit> {
  return {
    title,
    settings: {
      heads: list("The number of heads in each round.", heads, 0, 20),
      tosses: number(undefined, "The number of tosses in a round.", 10, 1, 20),
      a: number("Coin A’s bias", "Coin A’s chance of heads.", a, 0.01, 0.99, 0.01),
      b: number("Coin B’s bias", "Coin B’s chance of heads.", 0.5, 0.01, 0.99, 0.01),
      shares: list(
        "The share of each round that is credited to coin A. One that is left out is a half.",
        [0.5],
        0,
        1,
        0.01,
      ),
      method: choice("Kind of EM", "Whether a round is shared, or given whole to the likelier coin.", {
        soft: "Soft",
        hard: "Hard",
      }),
      last: choice(undefined, "The step that was taken last.", {
        start: "None",
        "e-step": "E-step",
        "m-step": "M-step",
      }),
    },
    controls: ["e-step", "m-step", "play", "reset", ...(secondIsKnown ? ["a"] : [])],
    solve: (settings, core) =>
      core("coins", {
        heads: settings.heads,
        tosses: settings.tosses,
        mu: [settings.a, settings.b],
        q: sharesOf(settings),
        secondIsKnown,
      }),
    symbols,
    actions: { "e-step": { label: "E-step", change: eStep }, "m-step": { label: "M-step", change: mStep } },
    step(solved) {
      const { a, b, last } = solved.settings;
      if (last !== "e-step") return eStep(solved);
      const [bestA, bestB] = solved.report.bestMu;
      return Math.abs(bestA - a) + Math.abs(bestB - b) < CONVERGED ? undefined : mStep(solved);
    },
    speed: 1.2,
    phases: ["start", "e-step", "m-step"],
    phase: ({ last }) => last,
    follow: () => ({ last: "start" }),
  };
}

export const coins = coinToy("Two coins", [9, 2, 8, 4, 7, 3], 0.6, false);
export const bound = coinToy("The likelihood and its lower bound", [9, 8, 9, 5, 2, 1], 0.58, true);
