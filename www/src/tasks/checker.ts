// Compares a student's function with the textbook layer, and names the slip that would give its results.
import type { Core } from "../protocol/toys.ts";
import type { Failure, Job, Piece, Result, Value } from "../python/protocol.ts";
import { agrees, areAlike, mostSurprise, type Share, sharesOf, type Tally, tally } from "./agreement.ts";
import { solutionOf, tasks } from "./index.ts";
import type { Case, Drawing, ExactCase, SampledCase, Task } from "./task.ts";
import { checkerText as text } from "./text.ts";

/** A sampler is called so often in each case. The case that fits worst then gets a closer look. */
const DRAWS = { first: 600, closer: 6000 };

export type Run = (job: Job) => Promise<Result>;

/** The first case in which a function is wrong, and what it gave. A share is marked if chance cannot explain it. */
export type Fault =
  | { smallest: ExactCase; found: Value }
  | { smallest: SampledCase; draws: number; shares: (Share & { differs: boolean })[] };

type Failed = { kind: "error"; failure: Failure; smallest?: Case };

export type Finding = { kind: "right"; cases: Case[] } | ({ kind: "wrong"; slip?: string } & Fault) | Failed;

/** `tallies` holds what the function gave, for as many of the cases as were run. */
type Verdict = Failed | { kind: "right" } | { kind: "wrong"; fault: Fault; tallies: Tally[] };

export const isSampled = (one: Case): one is SampledCase => "ways" in one;

export const ours = (names: string[] = []) => names.map((name) => ({ name, source: solutionOf(name) }));

/** What the last piece gives in each case. */
async function talliesOf(pieces: Piece[], cases: Case[], run: Run, draws = DRAWS.first): Promise<Tally[] | Failed> {
  const result = await run({
    pieces,
    calls: cases.map((one) => ({ args: one.args, times: isSampled(one) ? draws : 1 })),
  });
  if ("values" in result) return cases.map((_, index) => tally(result.values[index] ?? [null]));
  return { kind: "error", failure: result.failure, smallest: cases[result.failure.call ?? -1] };
}

const resultOf = (one: Tally | undefined) => one?.shares[0]?.result ?? null;

async function judgeExactly(pieces: Piece[], cases: ExactCase[], run: Run): Promise<Verdict> {
  const tallies = await talliesOf(pieces, cases, run);
  if (!Array.isArray(tallies)) return tallies;
  const index = cases.findIndex(({ wanted }, index) => !agrees(resultOf(tallies[index]), wanted));
  const smallest = cases[index];
  return smallest
    ? { kind: "wrong", fault: { smallest, found: resultOf(tallies[index]) }, tallies }
    : { kind: "right" };
}

const worstOf = (shares: Share[]) => Math.max(...shares.map(({ surprise }) => surprise));

/** A sampler is right if one of the right ways to write it explains its results in every case. */
async function judgeDraws(pieces: Piece[], cases: SampledCase[], run: Run): Promise<Verdict> {
  const limit = mostSurprise(cases.map(({ ways }) => ways[0] ?? []));
  const tallies: Tally[] = [];
  /** For each way, the shares in each case so far. */
  const fits = (cases[0]?.ways ?? []).map((): Share[][] => []);
  const nearest = () => fits.reduce((best, fit) => (worstOf(fit.flat()) < worstOf(best.flat()) ? fit : best));
  const worstCase = (fit = nearest()) =>
    fit.map(worstOf).reduce((at, surprise, index, all) => (surprise > (all[at] ?? 0) ? index : at), 0);

  const look = async (index: number, draws: number): Promise<Verdict | undefined> => {
    const found = await talliesOf(pieces, cases.slice(index, index + 1), run, draws);
    if (!Array.isArray(found)) return found;
    tallies[index] = found[0] as Tally;
    for (const [way, fit] of fits.entries()) fit[index] = sharesOf(found[0] as Tally, cases[index]?.ways[way] ?? []);
    if (!(worstOf(nearest().flat()) > limit)) return;
    const fit = (cases[index]?.showsFirstWay && fits[0]) || nearest();
    const at = worstCase(fit);
    const shares = (fit[at] ?? []).map((share) => ({ ...share, differs: share.surprise > limit }));
    const fault = { smallest: cases[at] as SampledCase, draws: tallies[at]?.draws ?? 0, shares };
    return { kind: "wrong", fault, tallies };
  };
  for (const index of cases.keys()) {
    const verdict = await look(index, DRAWS.first);
    if (verdict) return verdict;
  }
  return (await look(worstCase(), DRAWS.closer)) ?? { kind: "right" };
}

/** Says whether the last piece is right, and no more. */
export const judge = (pieces: Piece[], cases: ExactCase[] | SampledCase[], run: Run) =>
  cases.every(isSampled) ? judgeDraws(pieces, cases, run) : judgeExactly(pieces, cases, run);

/** The first slip that gives the student's results in every case. Each is tried first on the case that went wrong. */
async function slipOf(pieces: Piece[], cases: Case[], wrong: Case, tallies: Tally[], runOurs: Run) {
  const { name } = pieces.at(-1) as Piece;
  const { needs, slips } = tasks[name] as Task;
  const isAlike = (theirs: Tally | undefined, slip: Tally) =>
    theirs && (isSampled(wrong) ? areAlike(theirs, slip) : agrees(resultOf(theirs), resultOf(slip)));
  for (const [right, slip, because] of slips) {
    const slipped = [...ours(needs), { name, source: solutionOf(name).replace(right, slip) }];
    const explains = async (some: Case[]) => {
      const found = await talliesOf(slipped, some, runOurs);
      return Array.isArray(found) && found.every((one, at) => isAlike(tallies[cases.indexOf(some[at] as Case)], one));
    };
    if ((await explains([wrong])) && (await explains(cases))) return because;
  }
}

/** The last piece is the one to check. It is run by `run`, and our own code by `runOurs`. */
export async function check(
  pieces: Piece[],
  cases: ExactCase[] | SampledCase[],
  run: Run,
  runOurs: Run,
): Promise<Finding> {
  const verdict = await judge(pieces, cases, run);
  if (verdict.kind === "right") return { kind: "right", cases };
  if (verdict.kind === "error") return verdict;
  const { fault, tallies } = verdict;
  const said = (slip: string | undefined): Finding => ({ kind: "wrong", ...fault, slip });
  if (tallies[cases.indexOf(fault.smallest as never)]?.shares.some(({ result }) => result === null))
    return said(text.returnsNone);

  // A function that it calls may have passed an earlier, laxer check.
  const [given, last] = [pieces.slice(0, -1), pieces.slice(-1)];
  const own = given.filter(({ name, source }) => source !== solutionOf(name)).map(({ name }) => name);
  if (own.length > 0 && (await judge([...ours(given.map(({ name }) => name)), ...last], cases, run)).kind === "right")
    return said(text.faultBeneath(own));
  const rest = tallies.length < cases.length ? await talliesOf(pieces, cases.slice(tallies.length), run) : [];
  if (!Array.isArray(rest)) return said(undefined);
  const all = [...tallies, ...rest];
  const isConstant = "shares" in fault && all.every(({ shares }) => shares.length === 1);
  const slip = await slipOf(pieces, cases, fault.smallest, all, runOurs);
  return said(slip ?? (isConstant ? text.constant : undefined));
}

/** The task's figure, as the last piece drives it. There is none if that fails, or gives what cannot be drawn. */
export function draw(pieces: Piece[], core: Core, run: Run): Promise<Drawing[]> {
  const python = async <Found>(calls: Job["calls"], source?: string) => {
    const result = await run({ pieces: source ? [...pieces, { name: "figure", source }] : pieces, calls });
    if ("failure" in result || /null|"/.test(JSON.stringify(result.values))) throw new Error();
    return result.values.map(([value]) => value as Found);
  };
  return (tasks[(pieces.at(-1) as Piece).name] as Task).figure(python, core).catch(() => []);
}
