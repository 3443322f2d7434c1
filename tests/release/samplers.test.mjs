// The checker of the tasks that draw random numbers, tested by mutation.
import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "../../scripts/lib/site-modules.mjs";
import { core, run } from "../tasks/checking.mjs";
import { SAMPLERS, testTask } from "../tasks/task-tests.mjs";

for (const name of SAMPLERS) testTask(name);

test("a sampler is said to give one result only if it does so in every case", async () => {
  const name = "metropolis_hastings";
  const slipOf = async (result) => {
    const source = `import random
def ${name}(z, weights, proposal):
    (new,) = random.choices(range(len(weights)), proposal[z])
    return ${result}`;
    return (await site.check([{ name, source }], await site.tasks[name].cases(core, 1), run, run)).slip;
  };
  assert.equal(await slipOf("new if weights[new] >= weights[z] else z"), undefined);
  assert.match(await slipOf("z"), /Every call gave the same result/);
});
