// Decides which reviews the panels on show need.
import type { ViewChoices } from "../draw/panel.ts";
import { modelOf } from "../models/index.ts";
import type { PanelName } from "../panels/index.ts";
import { queryOf } from "../protocol/link.ts";
import type { ReviewRequest } from "../protocol/reviews.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import type { RunnerPair } from "../run/runner-pair.ts";

/** A fit with more cells or steps than these is repeated for its intervals only when the reader asks. */
const REFITTED_UNASKED = { cells: 50_000, steps: 5000 };

/** Stands for the model as it is now, whatever it is compared with. */
const keyOf = ({ run, position }: Snapshot) =>
  queryOf({ ...run, settings: { ...run.settings, versus: undefined } }, position);

/** Without held-out rows a score comes from refits, and so depends only on the settings. */
const scoreKey = (snapshot: Snapshot) =>
  keyOf(
    snapshot.hasHeldOutRows
      ? snapshot
      : { ...snapshot, run: { settings: snapshot.settings, edits: [] }, position: { step: 0, bits: 0 } },
  ) + (snapshot.status.done ? " done" : "");

export function reviewsForPanels(
  snapshot: Snapshot,
  shown: PanelName[],
  { wantsIntervals }: ViewChoices,
): ReviewRequest[] {
  const { settings, status, rows, features, bars, hasEstimates } = snapshot;
  const model = modelOf(settings);
  const isSmall = rows * features.columns <= REFITTED_UNASKED.cells && status.step <= REFITTED_UNASKED.steps;
  const showsBars = bars !== undefined && (shown.includes("flow") || shown.includes("features"));
  const wanted = {
    accuracy: hasEstimates && shown.some((name) => name in model.panels),
    findings: showsBars,
    stability: showsBars && status.done && (isSmall || wantsIntervals),
  };
  return (["accuracy", "findings", "stability"] as const)
    .filter((name) => wanted[name])
    .map((name) => ({ name, key: keyOf(snapshot) }));
}

/** Each side works out its own score. The first then sets the two against each other. */
export function reviewsForVerdict(snapshot: Snapshot, { first, second }: RunnerPair): ReviewRequest[] {
  const own: ReviewRequest = { name: "score", key: scoreKey(snapshot) };
  // What a runner last asked for may be the score of its earlier settings.
  const [a, b] = [first, second].map((runner) => {
    const state = runner?.snapshot && runner.reviews.stateOf({ name: "score", key: scoreKey(runner.snapshot) });
    return state?.result?.scores;
  });
  if (snapshot !== first.snapshot || !second?.snapshot || !a || !b) return [own];
  return [own, { name: "lead", key: `${own.key} ${scoreKey(second.snapshot)}`, scores: [a, b] }];
}
