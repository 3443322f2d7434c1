// The Embed dialog, and each thing that it makes.
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import readQrCode from "jsqr";
import { root } from "../../scripts/lib/shell.mjs";
import { ADDRESS, fromFolder } from "../serve.mjs";
import { digitsStatus, expectToFit, openDialog, saveFrom, statusOf } from "./embedding.mjs";
import { browsers, evaluateIn } from "./other-browsers.mjs";
import { expect, RELEASE, test } from "./support.mjs";

/** Each frame of a picture, as the browser decodes it. */
const decode = (page, bytes, type) =>
  page.evaluate(
    async ([base64, type]) => {
      const decoder = new ImageDecoder({ data: Uint8Array.fromBase64(base64), type });
      await decoder.tracks.ready;
      const frames = [];
      for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        const [width, height] = [image.displayWidth, image.displayHeight];
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.drawImage(image, 0, 0);
        frames.push({ width, height, rgba: new Uint8Array(context.getImageData(0, 0, width, height).data).toBase64() });
      }
      return frames;
    },
    [Buffer.from(bytes).toString("base64"), type],
  );

test("the preview follows the choices, and both snippets reproduce it on another site", async ({
  page,
  site,
  host,
}) => {
  await site.open("digits?seed=4&step=12");
  const dialog = await openDialog(page, site);
  await dialog.getByLabel("Hidden bits", { exact: true }).and(page.getByRole("checkbox")).uncheck();
  await dialog.getByRole("checkbox", { name: "Error curve" }).uncheck();
  await dialog.getByRole("checkbox", { name: "Codes" }).check();
  await dialog.getByLabel("Theme").selectOption("dark");
  const expectChoices = async (root) => {
    await expect(root.locator(".panel h2")).toHaveText(["Data", "Codes", "Reconstruction"]);
    await expect(root.locator(".control label")).toHaveText(["Codes"]);
    await expect(root.locator(".sheet")).toHaveAttribute("data-theme", "dark");
    await expect(root.locator(".progress")).toHaveText("Step 12.");
  };
  await expectChoices(dialog.locator(".preview"));

  const [text, snippets] = [dialog.getByLabel("The text to paste"), {}];
  for (const label of await dialog.getByLabel("Where it goes").locator("option").allTextContents()) {
    await dialog.getByLabel("Where it goes").selectOption({ label });
    snippets[label] = await text.inputValue();
    expect(snippets[label]).toContain(`${ADDRESS}embed.html#demo=digits`);
  }
  expect(new Set(Object.values(snippets)).size).toBe(8);
  await site.button("Element").click();
  const element = await text.inputValue();
  await page.keyboard.press("Escape");
  await expect.poll(() => page.workers().length).toBe(1);

  for (const [snippet, root] of [
    [snippets["A web page"], page.frameLocator("iframe")],
    [element, page],
  ]) {
    await host(snippet);
    await expectChoices(root);
    expect(await statusOf(root.locator("hidden-bits"))).toEqual(await digitsStatus({ seed: 4, step: 12 }));
  }
});

test(
  "the digits in one file are under 1.5 MB, and run from file:// and in a sandbox with no request",
  RELEASE,
  async ({ page, site, host, context }) => {
    await site.open("digits?step=30");
    await openDialog(page, site, "One file");
    const path = test.info().outputPath("digits.html");
    const file = await saveFrom(page, site, "Save the file", path);
    expect(file.length).toBeLessThan(1_500_000);

    const requests = [];
    context.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
    const expectToRun = async (root) => {
      const element = root.locator("hidden-bits");
      await expect.poll(() => statusOf(element)).toEqual(await digitsStatus({ step: 30 }));
      await root.getByRole("button", { name: "Step", exact: true }).click();
      await expect.poll(() => statusOf(element)).toEqual(await digitsStatus({ step: 31 }));
      await expectToFit(element);
    };
    site.origins.push(pathToFileURL(path).href);
    await page.goto(pathToFileURL(path).href);
    await expectToRun(page);
    await host(
      `<link rel="icon" href="data:,"><iframe title="Demo" sandbox="allow-scripts" width="900" height="500" src="digits.html"></iframe>`,
      { "digits.html": file },
    );
    await expectToRun(page.frameLocator("iframe"));
    expect(requests).toEqual([pathToFileURL(path).href, page.url(), `${page.url()}digits.html`]);

    // This is how Quarto's embed-resources includes a local frame.
    await host(
      `<iframe title="Demo" width="900" height="500" src="data:text/html;base64,${file.toString("base64")}"></iframe>`,
    );
    await expectToRun(page.frameLocator("iframe"));
  },
);

test(
  "one file carries own data and the current model, and its names stay text",
  RELEASE,
  async ({ page, site, browser }) => {
    const name = "</script><!--<img src=x onerror=alert(1)>";
    const rows = Array.from({ length: 40 }, (_, row) =>
      [row % 2, (row + 1) % 2, row % 2, Number(row % 3 === 0)].join(),
    );
    await site.load("./#data");
    await site.drop({ name: "<script>.csv", buffer: Buffer.from(`"${name}",b,c,d\n${rows.join("\n")}\n`) });
    await site.button("Use hierarchical features").click();
    await site.settled();
    await site.set({ model: "hfm", features: 2 });
    await site.finish();
    const [state, dialog] = [await site.state(), await openDialog(page, site, "Frame")];
    await expect(dialog).toContainText("a link never carries data");
    await dialog.getByRole("button", { name: /^Use step/ }).click();
    await site.button("One file").click();
    const path = test.info().outputPath("own.html");
    await saveFrom(page, site, "Save the file", path);

    const stranger = await browser.newPage({ offline: true });
    await stranger.goto(pathToFileURL(path).href);
    await expect(stranger.locator(".named")).toContainText(name.slice(0, 12));
    await expect(stranger.locator(".progress")).toContainText("Finished");
    expect(await site.state(stranger.locator("hb-player"))).toBe(state);
    await stranger.close();
  },
);

test("a GIF and numbered frames show the run moving", RELEASE, async ({ page, site }) => {
  await site.open("digits");
  const dialog = await openDialog(page, site, "Animation");
  await dialog.getByLabel("Frames").fill("4");
  const gif = await decode(page, await saveFrom(page, site, "Save a GIF"), "image/gif");
  const zip = unzipSync(await saveFrom(page, site, "Save PNG frames"));
  expect(Object.keys(zip)).toEqual([0, 1, 2, 3].map((frame) => `frame-00${frame}.png`));
  const pngs = (await Promise.all(Object.values(zip).map((png) => decode(page, png, "image/png")))).flat();
  const difference = (a, b) => {
    const [first, second] = [a, b].map(({ rgba }) => Buffer.from(rgba, "base64"));
    return first.reduce((sum, value, at) => sum + Math.abs(value - second[at]), 0) / first.length;
  };
  expect(gif.map(({ width, height }) => [width, height])).toEqual(Array(4).fill([1280, 720]));
  // A GIF rounds its colours, so each of its frames need only be nearest to the PNG of the same number.
  const differences = gif.map((frame) => pngs.map((png) => difference(frame, png)));
  expect(differences.map((row) => row.indexOf(Math.min(...row)))).toEqual([0, 1, 2, 3]);
  expect(difference(pngs[0], pngs[3])).toBeGreaterThan(4);

  await dialog.getByLabel("Frames").fill("200");
  await site.button("Save a GIF").click();
  await expect(dialog).toContainText(/Frame [1-9]\d* of/);
  await site.button("Stop").click();
  await expect.poll(() => page.workers().length).toBe(2);
});

/** How many pixels of a frame's box are strongly coloured, as a line of a chart is and its text is not. */
function colouredPixels({ width, rgba }, { left, top, right, bottom }) {
  const bytes = Buffer.from(rgba, "base64");
  let count = 0;
  for (let y = Math.ceil(top); y < bottom; y++) {
    for (let x = Math.ceil(left); x < right; x++) {
      const colour = bytes.subarray(4 * (y * width + x), 4 * (y * width + x) + 3);
      if (Math.max(...colour) - Math.min(...colour) > 70) count++;
    }
  }
  return count;
}

async function filmOf(page, site, dialog, frames) {
  await dialog.getByLabel("Frames").fill(String(frames));
  const zip = unzipSync(await saveFrom(page, site, "Save PNG frames"));
  return (await Promise.all(Object.values(zip).map((png) => decode(page, png, "image/png")))).flat();
}

test("a film keeps its whole legend at sizes of type at which the legend only just fits", async ({ page, site }) => {
  await site.open("digits?rows=30");
  const dialog = await openDialog(page, site, "Animation");
  // The size depends on the panels and the machine. At about one in five, rounding made the last entry wrap.
  const strokes = await page.evaluateHandle(() => {
    const strokes = {};
    customElements.get("hb-box").prototype.fit = function () {
      const stroke = this.player.renderRoot?.querySelector(".legend li:last-child .stroke");
      if (!stroke || !this.player.hasAttribute("filmed")) return;
      const { step } = this.player.pair;
      this.renderRoot.querySelector(".sheet").style.fontSize = `${[21.489, 20.941, 20.804][step]}px`;
      const [{ left, top, right, bottom }, box] = [stroke, this].map((part) => part.getBoundingClientRect());
      strokes[step] = { left: left - box.left, top: top - 2, right: right - box.left, bottom: bottom + 2 };
    };
    return strokes;
  });
  await dialog.getByLabel("Last step").fill("2");
  const [frames, boxes] = [await filmOf(page, site, dialog, 3), await strokes.jsonValue()];
  expect(frames.map((frame, step) => colouredPixels(frame, boxes[step]) > 20)).toEqual([true, true, true]);
});

test("a film of Which model? goes from its first results to its winner", RELEASE, async ({ page, site }) => {
  await site.open("which?dataset=zoo&rows=12");
  const dialog = await openDialog(page, site, "Animation");
  await expect(dialog.locator(".winner")).toContainText("The winner:");
  await expect(dialog.getByLabel("First step")).toHaveCount(0);
  const chart = { left: 80, top: 130, right: 720, bottom: 550 };
  const inks = (await filmOf(page, site, dialog, 3)).map((frame) => colouredPixels(frame, chart));
  expect(inks).toHaveLength(3);
  expect(inks[2]).toBeGreaterThan(Math.max(4000, 3 * inks[0]));
});

test("the QR code opens the same run", async ({ page, site }) => {
  await site.open("features?rows=400&seed=8&step=15");
  const state = await site.state();
  await openDialog(page, site, "QR code");
  const [{ width, height, rgba }] = await decode(page, await saveFrom(page, site, "Save the code"), "image/png");
  const { data: address } = readQrCode(new Uint8ClampedArray(Buffer.from(rgba, "base64")), width, height);
  await site.load(address);
  await site.settled();
  expect(await site.state()).toBe(state);
});

/** These two run in the other browser. */
async function finishOnSite(demos) {
  const ends = [];
  for (const demo of demos) {
    const frame = Object.assign(document.createElement("iframe"), {
      src: `index.html#${demo}`,
      width: 1000,
      height: 700,
    });
    document.body.replaceChildren(frame);
    let player;
    while (!player?.runner.snapshot?.status.done) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      player = frame.contentDocument.querySelector("hb-player");
      if (player?.pair.trouble) throw new Error(player.pair.trouble.detail);
      if (player) player.pair.speed = 1000;
    }
    await player.updateComplete;
    const canvas = player.shadowRoot.querySelector(".features canvas");
    const isDrawn = new Set(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data).size > 10;
    ends.push({ status: player.runner.snapshot.status, isDrawn });
  }
  return ends;
}

function finishInFrame(src) {
  document.body.append(Object.assign(document.createElement("iframe"), { src, width: 900, height: 500 }));
  return new Promise((resolve, reject) => {
    addEventListener("message", ({ data: { type, detail }, source }) => {
      if (type === "ready") source.postMessage({ hiddenBits: "set", attributes: { speed: 1000 } }, "*");
      if (type === "done") resolve(detail);
      if (type === "error") reject(detail.message);
    });
  });
}

for (const [name, browser] of Object.entries(browsers)) {
  test(`the site and the exported file run in ${name}`, RELEASE, async ({ page, site }) => {
    test.skip(!browser.path, `${name} is not installed`);
    const demos = ["digits", "handwriting?rows=300&features=4&backend=cpu"];
    await site.open(demos[1]);
    await site.finish();
    const ends = [await digitsStatus(), JSON.parse(await site.state())[0]];
    const onSite = await evaluateIn(browser, `(${finishOnSite})(${JSON.stringify(demos)})`, {
      read: fromFolder(`${root}/www/dist`),
    });
    expect(onSite).toEqual(ends.map((status) => ({ status, isDrawn: true })));

    await openDialog(page, site, "One file");
    const path = test.info().outputPath("handwriting.html");
    await saveFrom(page, site, "Save the file", path);
    expect(await evaluateIn(browser, `(${finishInFrame})("handwriting.html")`, { folder: dirname(path) })).toEqual(
      ends[1],
    );
  });
}

test("the dialog carries the picked row and single bits over, and warns of what would not work", async ({
  page,
  site,
}) => {
  await site.open("digits?rows=30&search=false&step=3&bits=7");
  await site.panel("Data").locator("canvas").press("ArrowRight");
  const dialog = await openDialog(page, site);
  await expect(dialog.getByLabel("The text to paste")).toHaveValue(/start=3&amp;bits=7&amp;row=7&/);
  const address = (await dialog.getByLabel("The text to paste").inputValue())
    .match(/src="(.*?)"/)[1]
    .replaceAll("&amp;", "&");
  await dialog.getByRole("checkbox", { name: "Play and step" }).uncheck();
  await expect(dialog).toContainText("Nothing will set this going");
  await site.button("Element").click();
  await expect(dialog).toContainText("CORS");
  await site.button("QR code").click();
  await expect(dialog).toContainText("this code will open nothing");
  await site.button("Animation").click();
  await expect(dialog.getByLabel("First step")).toHaveValue("0");
  await dialog.getByLabel("First step").fill("99999");
  await site.button("Save a GIF").click();
  await expect(dialog).toContainText("nothing to film");

  await site.load(address);
  await site.settled();
  expect(await page.locator("hb-player").evaluate(({ picked, runner }) => [picked, runner.snapshot.position])).toEqual([
    6,
    { step: 3, bits: 7 },
  ]);
});

test("a film's frame shows its own phase, with no transition under way", async ({ page, site }) => {
  await site.open("features?rows=100&step=3");
  const player = page.locator("hb-player");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const transitions = (player) =>
    [...player.renderRoot.querySelectorAll("*")].filter((part) => {
      const { transitionProperty, transitionDuration } = getComputedStyle(part);
      return transitionProperty !== "none" && transitionDuration !== "0s";
    }).length;
  expect(await player.evaluate(transitions)).toBeGreaterThan(0);
  await player.evaluate((player) => player.toggleAttribute("filmed"));
  expect(await player.evaluate(transitions)).toBe(0);
});
