// What the page costs: its download, its memory, and its work when nobody is watching.
import { coreMemory, watchCoreMemory } from "../../scripts/lib/core-memory.mjs";
import { watchDownloads } from "../../scripts/lib/download-size.mjs";
import { expect, RELEASE, test } from "./support.mjs";
import { letTimePass } from "./waits.mjs";

test("the first screen and the first demo together need at most 400 kB, gzipped", async ({ page, context, site }) => {
  const downloads = watchDownloads(context);
  await site.open("");
  await page.getByRole("link", { name: "Watch every step" }).click();
  await site.button("Step").waitFor();
  await site.watchToEnd();
  const sizes = await downloads();
  expect(Object.keys(sizes).filter((url) => /\.(wasm|woff2)$/.test(url)).length).toBeGreaterThan(2);
  expect(
    Object.values(sizes).reduce((sum, size) => sum + size),
    JSON.stringify(sizes, null, 1),
  ).toBeLessThanOrEqual(400_000);
});

test("a lesson downloads KaTeX's styles once, and its formulas have them", async ({ page, site }) => {
  const assets = [];
  page.on("response", (response) => /\/assets\/.*\.(js|css)$/.test(response.url()) && assets.push(response));
  await site.load("./#course?lesson=coins");
  await expect(page.locator(".prose .katex").first()).toHaveCSS("font-family", /KaTeX_Main/);
  const texts = await Promise.all(assets.map((response) => response.text()));
  expect(texts.filter((text) => /font-family:\s*KaTeX_Fraktur/.test(text)).length).toBe(1);
});

/** By a snapshot, since a reading taken after a collection would count any garbage made in between, as by an autosave. */
async function liveBytes(session) {
  let text = "";
  const add = ({ chunk }) => {
    text += chunk;
  };
  session.on("HeapProfiler.addHeapSnapshotChunk", add);
  await session.send("HeapProfiler.takeHeapSnapshot");
  session.off("HeapProfiler.addHeapSnapshotChunk", add);
  const { snapshot, nodes } = JSON.parse(text);
  const fields = snapshot.meta.node_fields;
  const size = fields.indexOf("self_size");
  return nodes.reduce((sum, value, index) => sum + (index % fields.length === size ? value : 0), 0);
}

for (const link of [
  "digits",
  "lab?model=hfm&dataset=mnist-12&rows=300",
  "lab?model=rbm&dataset=big-five&rows=300&features=5",
]) {
  test(`memory is flat over 200 resets of ${link}`, RELEASE, async ({ page, context, site }) => {
    await page.addInitScript(watchCoreMemory);
    await site.open(link);
    const session = await context.newCDPSession(page);
    const after = async (resets) => {
      await page.locator("hb-player").evaluate(async ({ runner, shadowRoot }, resets) => {
        const until = async (step) => {
          while (runner.loading || runner.snapshot.status.step !== step)
            await runner.ask(async () => {}).then(() => new Promise(setTimeout));
        };
        for (let reset = 0; reset < resets; reset++) {
          shadowRoot.querySelector("[aria-label=Reset]").click();
          await until(0);
          runner.step("steps");
          await until(1);
          await runner.ask((worker) => worker.save());
        }
      }, resets);
      const heap = await liveBytes(session);
      const { nodes } = await session.send("Memory.getDOMCounters");
      return { core: await coreMemory(page), heap, nodes };
    };
    const [early, late] = [await after(20), await after(200)];
    expect(page.workers()).toHaveLength(1);
    expect(late.core).toBeLessThan(early.core + 2 ** 18);
    expect(late.heap).toBeLessThan(early.heap + 2 ** 20);
    expect(late.nodes).toBeLessThan(early.nodes + 50);
  });
}

test("a paused or hidden page asks nothing of its workers, and draws no frames", async ({ page, site }) => {
  await page.clock.install();
  await site.open("lab?dataset=zoo&patience=100000");
  await page.evaluate(() => {
    globalThis.activity = 0;
    for (const [owner, name] of [
      [Worker.prototype, "postMessage"],
      [globalThis, "requestAnimationFrame"],
    ]) {
      const original = owner[name];
      owner[name] = function (...args) {
        globalThis.activity++;
        return original.apply(this, args);
      };
    }
  });
  const activity = () => page.evaluate(() => globalThis.activity);
  const expectActivity = async () => {
    const before = await activity();
    await expect.poll(activity).toBeGreaterThan(before);
  };
  const expectRest = async () => {
    await site.settled();
    // A run is saved once, soon after it stops.
    await letTimePass(page);
    const before = await activity();
    await letTimePass(page);
    expect(await activity()).toBe(before);
  };
  const hide = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await site.play();
  await expectActivity();
  await site.button("Pause").click();
  await expectRest();

  await site.button("Several chains").click();
  await expect
    .poll(() => page.workers().length)
    .toBe(1 + Math.min(4, await page.evaluate(() => navigator.hardwareConcurrency)));
  await hide(true);
  await expectRest();
  await hide(false);
  await expectActivity();
});

test("a playing run's clock sleeps while it waits for a long step, and then plays on", async ({ page, site }) => {
  await page.clock.install();
  await site.open("lab?dataset=zoo&patience=100000");
  await site.play();
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    const { requestAnimationFrame } = globalThis;
    globalThis.framesAsked = 0;
    globalThis.requestAnimationFrame = (draw) => {
      globalThis.framesAsked++;
      return requestAnimationFrame(draw);
    };
    // The next request is held back, as if its step were slow.
    Worker.prototype.postMessage = function (...request) {
      Worker.prototype.postMessage = postMessage;
      globalThis.release = () => this.postMessage(...request);
    };
  });
  await expect.poll(() => page.evaluate(() => globalThis.release !== undefined)).toBe(true);
  const framesAsked = () => letTimePass(page).then(() => page.evaluate(() => globalThis.framesAsked));
  const before = await framesAsked();
  // A ticking clock would ask for 120. An autosave may still repaint each panel once.
  expect((await framesAsked()) - before).toBeLessThan(20);

  const step = async () => Number((await site.progress.textContent()).replace(/\D/g, ""));
  await page.evaluate(() => globalThis.release());
  // Two requests can follow with no help from the clock: the one that was held, and the steps that were due.
  for (let request = 0; request < 3; request++) {
    const reached = await step();
    await expect.poll(step).toBeGreaterThan(reached);
  }
});
