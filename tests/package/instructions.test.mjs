// Carries out the instructions of the lecture and of the chapters' small figures. Those that need many fits are in tests/release/.
import assert from "node:assert/strict";
import { describe } from "node:test";
import {
  comesBack,
  errorOf,
  gapOf,
  hedges,
  LOWER_LEFT,
  mean,
  padOf,
  peakOf,
  says,
  slide,
  toy,
} from "./instructions.mjs";
import { fit } from "./runs.mjs";

describe("the lecture", () => {
  says("lecture", "A third of these pixels lie", async () => {
    const { source } = await fit((await slide("problem")).settings, { step: 0 });
    assert.equal(source.data.columns, 170);
    assert.ok(Math.abs(source.clean.errorRate(source.data.values()) - 1 / 3) < 0.01);
  });

  says(
    "lecture",
    "Press “One bit”: a bit is redrawn from its chance given all the others. “Step” redraws a whole phase.",
    async () => {
      const run = await fit((await slide("gibbs")).settings, { step: 0 });
      const changedBy = async (press) => {
        const before = run.model.latents();
        await press();
        return run.model.latents().filter((bit, at) => bit !== before[at]).length;
      };
      for (let press = 0; press < 10; press++) assert.ok((await changedBy(() => run.stepBit())) <= 1);
      assert.deepEqual(run.position, { step: 0, bits: 10 });
      assert.ok((await changedBy(() => run.step())) > 10);
    },
  );

  says("lecture", "Seven codes have room for the strokes alone.", async () => {
    const { settings, poster } = await slide("learning");
    assert.ok(errorOf(await fit(settings, { step: poster })) < 0.01);
  });

  says(
    "lecture",
    "Erase half a bar, and it comes back. Cover the gap at the lower left, and the machine hedges",
    async () => {
      const { settings, start } = await slide("drawing");
      const pad = await padOf(await fit(settings, { step: start }));
      await comesBack(pad, 2);
      await hedges(pad, LOWER_LEFT);
    },
  );

  says("lecture", "Four faint shapes made these pictures. Where will the likelihood peak?", async () => {
    assert.equal(peakOf(await fit((await slide("em")).settings)), 4);
  });

  says(
    "lecture",
    "With 100 rows, the held-out curves fall behind. Raise Rows to 10,000, and they keep up.",
    async () => {
      const { settings } = await slide("handwriting");
      assert.equal(settings.rows, 100);
      assert.ok(gapOf(await fit(settings)) > 10);
      assert.ok(gapOf(await fit({ ...settings, rows: 10_000 })) < 1);
    },
  );
});

describe("the chapters' small figures", () => {
  says("bayes", "with bit 2 unknown, and the posterior comes to say “one or the other, but not both”", async () => {
    const { posterior } = await toy("bayes", "explaining-away", { lambda: 7 });
    assert.ok(posterior["10"] > 0.49 && posterior["01"] > 0.49);
  });

  says("why-gibbs", "A larger $\\lambda$ makes the forgetting slower.", async () => {
    const left = async (lambda) => (await toy("why-gibbs", "transitions", { lambda })).variation[5];
    assert.ok((await left(1)) < (await left(2)) && (await left(2)) < (await left(4)));
  });

  says(
    "mixing",
    "and the traces look like noise, which is just what we want. **Raise it to 4**, and they come in long runs. The chain is as correct as ever, but 200 sweeps now hold only a handful of crossings.",
    async () => {
      const crossings = async (lambda) => {
        const { trace } = await toy("mixing", "mixing", { lambda });
        return mean(trace.map((bits) => bits.slice(1).filter((bit, sweep) => bit !== bits[sweep]).length));
      };
      assert.ok((await crossings(0.5)) > 80 && (await crossings(4)) < 10);
    },
  );

  says("digits", "**Give the pixel to code 2**, and see two pictures lose their votes.", async () => {
    const voters = async (second) => (await toy("digits", "votes", { second })).deciding.length;
    assert.equal((await voters("off")) - (await voters("on")), 2);
  });

  says("em", "Slide the size down to see the gap close.", async () => {
    const gap = ({ bits, classes }) => bits - classes;
    const gapAt = async (size) => gap(await toy("em", "classes-and-bits", { size }));
    assert.ok((await gapAt(2)) < (await gapAt(7)) / 2);
  });

  says("prior", "Now move $g$ a little either way, and see the balance tip.", async () => {
    const favoursEmpty = ({ empty, level }) => empty > level.at(-1);
    assert.deepEqual(
      [await toy("prior", "levels", { g: 0.65 }), await toy("prior", "levels", { g: 0.75 })].map(favoursEmpty),
      [false, true],
    );
  });

  says("prior", "**Raise Features to 100**, and watch a gentle slope become a cliff.", async () => {
    const share = async (features, g) => (await toy("prior", "critical-g", { features, g })).meanLevel / features;
    const drop = async (features) => (await share(features, 0.6)) - (await share(features, 0.8));
    assert.ok((await drop(10)) < 0.25 && (await drop(100)) > 0.75);
  });
});
