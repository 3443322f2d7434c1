// Filling the core's 4 GiB. It needs no browser, but is too heavy for every day.
import { Dataset, Hfm, init } from "hidden-bits";
import { expect, RELEASE, test } from "./support.mjs";

test("a loop without free() ends in a clear error, and what was made still works", RELEASE, async () => {
  await init();
  const cells = new Float32Array(2 ** 22).fill(0.5);
  const table = Dataset.fromArray(cells, 2 ** 12, 2 ** 10);
  const model = new Hfm(Dataset.synthetic({ rows: 50 }).data, { features: 2 });
  for (const make of [() => table.slice(1), () => Dataset.fromArray(cells, 2 ** 12, 2 ** 10)]) {
    const made = [];
    expect(() => {
      while (made.length < 10_000) made.push(make());
    }).toThrow(/not enough memory. Call free\(\)/);
    expect(made.length).toBeGreaterThan(100);
    expect(model.status().done).toBe(false);
    await model.step().catch(({ code }) => expect(code).toBe("out-of-memory"));
    for (const object of made) object.free();
  }
  expect((await model.fit()).features).toBe(2);
});
