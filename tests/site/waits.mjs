// What tests wait for. They wait for a state, and never for a time.
import { expect } from "@playwright/test";

/** Ends a fit or study that hangs, in milliseconds. An everyday test meets its own, shorter limit first. */
export const LONG_WAIT = 180_000;

/** Runs in the page. A run that is playing never rests, so it need only have started. */
function areAllSettled(stages) {
  const isSettled = (stage) => {
    if (stage.isUpdatePending) return false;
    if (stage.localName === "hb-toy") return stage.state.isSettled;
    if (stage.localName === "hb-opening") return stage.runner.snapshot !== undefined && !stage.runner.loading;
    if (stage.localName === "hb-heavy-figure") return stage.complete !== undefined;
    const { first, second, loading, playing } = stage.pair;
    return first.snapshot !== undefined && !loading && (playing || !(first.isBusy || second?.isBusy));
  };
  return stages.length > 0 && stages.every(isSettled);
}

/** Waits until the workers behind a page, a frame or an element have done all that was asked, and it is drawn. */
export function settled(root) {
  const stages = root.locator("hb-player, hb-toy, hb-opening, hb-heavy-figure");
  return expect
    .poll(() => stages.evaluateAll(areAllSettled), { timeout: LONG_WAIT, intervals: [20, 50, 50, 100, 100, 250] })
    .toBe(true);
}

/**
 * Lets two seconds pass on the page's clock at once, with all of their timers and frames, and waits for what they
 * set off. It shows that nothing happens where a sleep could not. `page.clock` must be installed before the page loads.
 */
export async function letTimePass(page, root = page) {
  await page.clock.runFor(2000);
  await settled(root);
}
