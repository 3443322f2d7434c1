// Whether a function's results agree with the right ones: exactly, or as draws from a distribution.
import type { Value } from "../python/protocol.ts";
import { type Distribution, total } from "./task.ts";

/** Two exact results may differ by this share, which allows for any order of the arithmetic. */
const TOLERANCE = 1e-6;
/** The greatest chance that a right sampler is refused. */
const FALSE_ALARM = 1e-9;

export function agrees(found: Value | undefined, wanted: Value): boolean {
  if (Array.isArray(wanted))
    return (
      Array.isArray(found) && found.length === wanted.length && wanted.every((item, at) => agrees(found[at], item))
    );
  if (typeof found !== "number" || typeof wanted !== "number") return found === wanted;
  return Math.abs(found - wanted) <= TOLERANCE * Math.max(Math.abs(wanted), 0.001);
}

/** How often each result came, out of some independent calls. */
export interface Tally {
  draws: number;
  shares: Distribution;
}

export function tally(results: Value[]): Tally {
  const counts = new Map<string, number>();
  for (const key of results.map((result) => JSON.stringify(result))) counts.set(key, (counts.get(key) ?? 0) + 1);
  const shares = [...counts].map(([key, count]) => ({ result: JSON.parse(key), chance: count / results.length }));
  return { draws: results.length, shares: shares.sort((a, b) => b.chance - a.chance) };
}

/** A result, with its share of the calls and its exact chance. */
export interface Share {
  result: Value;
  found: number;
  exact: number;
  /** By Chernoff's bound, a right sampler strays so far from the chance with a probability of 2e^(−surprise) at most. */
  surprise: number;
}

/** One row for each result of either. Only the commonest few of the impossible results are listed. */
export function sharesOf({ draws, shares }: Tally, distribution: Distribution): Share[] {
  const rows: Omit<Share, "surprise">[] = [];
  const rowOf = (result: Value) => rows.find((row) => agrees(result, row.result));
  for (const { result, chance } of distribution) {
    const row = rowOf(result);
    if (row) row.exact += chance;
    else if (chance > 0) rows.push({ result, found: 0, exact: chance });
  }
  const most = rows.length + 4;
  for (const { result, chance } of shares) {
    const row = rowOf(result);
    if (row) row.found += chance;
    else if (rows.length < most) rows.push({ result, found: chance, exact: 0 });
  }
  // Rounding must not turn a share of 1 into a sliver that is impossible.
  const term = (share: number, chance: number) => (share > 1e-9 ? share * Math.log(share / Math.max(chance, 0)) : 0);
  return rows.map((row) => ({
    ...row,
    surprise: draws * (term(row.found, row.exact) + term(1 - row.found, 1 - row.exact)),
  }));
}

/** The surprise that a right sampler passes less often than `FALSE_ALARM`, if each of these is tallied twice. */
export const mostSurprise = (distributions: Distribution[]) =>
  Math.log((4 * total(distributions.map(({ length }) => length))) / FALSE_ALARM);

/** Whether two tallies look like draws of one function. It only names a slip, so it is not held to `FALSE_ALARM`. */
export const areAlike = (first: Tally, second: Tally) =>
  sharesOf(first, second.shares).every(
    ({ found, exact }) =>
      Math.abs(found - exact) <=
      0.02 +
        4 * Math.sqrt(((found + exact) / 2) * (1 - (found + exact) / 2) * (1 / first.draws + 1 / second.draws) + 1e-12),
  );
