// The site's estimate of the time that a fit has left.
import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "../../scripts/lib/site-modules.mjs";

test("the time left follows the pace so far, also once the fit has been lengthened", () => {
  const timeLeft = new site.TimeLeft();
  timeLeft.add(10_000, 0.5);
  assert.equal(timeLeft.of(0.5).seconds, 10);
  timeLeft.rescale(0.5);
  assert.equal(timeLeft.of(0.25).seconds, 30);
  timeLeft.rescale(0 / 0);
  assert.equal(timeLeft.of(0.25).seconds, 30);
});
