// Stored runs are found by comparing queries, so an earlier release's query must come out as today's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "../../scripts/lib/site-modules.mjs";

test("a stored query gets the present names, in the present order", () => {
  const stored = "v=1&model=hamming&coolness=0.5&versus=coolness:0.7&versus=g:1&versus=model:hamming&edit=3:g:2";
  const present =
    "v=1&model=hamming&inverseTemperature=0.5&versus=g:1&versus=inverseTemperature:0.7&versus=model:hamming&edit=3:g:2";
  assert.deepEqual([stored, present].map(site.presentQuery), [present, present]);
});
