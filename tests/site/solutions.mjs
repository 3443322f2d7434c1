// How a student would solve each exercise, from what the page shows. A task is carried out; any other
// solution gives the number to type, or the option to choose.

const numberIn = (text, pattern = /[−\d.,]+/) => {
  const match = text.match(pattern);
  return Number((match[1] ?? match[0]).replace("−", "-").replaceAll(",", ""));
};
const read = async (locator, pattern) => numberIn(await locator.textContent(), pattern);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const best = (rows, score) => rows.reduce((a, b) => (score(b) > score(a) ? b : a));

async function setBestBits({ page, site }) {
  const distance = () => read(site.panel("Reconstruction").locator(".caption"));
  const toggle = (bit) => bit.click().then(site.settled);
  for (const bit of await page.locator(".switches button").all()) {
    const before = await distance();
    await toggle(bit);
    if ((await distance()) > before) await toggle(bit);
  }
  return distance();
}

async function onesOfPickedRow(site, panel) {
  await site.finish();
  await site.panel("Data").locator("canvas").press("ArrowLeft");
  const table = await site.numbers(site.panel(panel));
  return sum(table[4]);
}

/** The first seed with which the reconstruction is perfect. */
async function findPerfectSeed(site, settings) {
  await site.set(settings);
  for (let seed = 1; seed <= 5; seed++) {
    await site.set({ seed });
    await site.finish();
    if ((await site.figure("against the clean rows")) === 0) return;
  }
}

/** These take the reader through many whole fits, so they are solved only before a release. */
export const SLOW_LESSONS = ["stuck", "layers", "em", "handwriting", "all-at-once"];

export const solutions = {
  pictures: [
    (on) => setBestBits(on).then(() => {}),
    async ({ page }) => 1 / (1 + Math.exp(-Number(await page.locator("#lambda").inputValue()))),
    async (on) => {
      const wrong = await setBestBits(on);
      await on.page.locator("#lambda").fill(String(Math.round(10 * Math.log((170 - wrong) / wrong)) / 10));
    },
  ],
  gibbs: [
    async ({ page }) => {
      const rows = await page.locator(".histogram tbody tr").allTextContents();
      return sum(rows.filter((row) => row.trim().startsWith("1")).map((row) => numberIn(row, /0\.\d{3}/)));
    },
    async ({ site }) => site.step(6, "5,000 sweeps"),
  ],
  digits: [({ site }) => findPerfectSeed(site, { codes: 6 }), ({ site }) => onesOfPickedRow(site, "Hidden bits")],
  denoising: [
    async ({ page, site }) => {
      await site.finish();
      return 100 / (1 + Math.exp(await read(page.locator(".phases .key"), /λ = ([\d.]+)/)));
    },
    async ({ site }) => {
      await site.set({ noise: 0.43 });
      await site.finish();
    },
  ],
  stuck: [
    ({ site }) => findPerfectSeed(site, { kind: "signed", codes: 8, scheme: "reheating" }),
    async ({ site }) => {
      await site.finish();
      await site.rewind(20);
      await site.set({ learnLambda: false, lambda: 0.2 });
      await site.finish();
    },
  ],
  layers: [
    async ({ page }) => {
      await page.locator(".figure").nth(2).waitFor();
      const maps = await page
        .locator(".figure")
        .evaluateAll((maps) => maps.map((map) => [map.ariaLabel, map.textContent]));
      return best(maps, ([, text]) => numberIn(text, /([\d.]+)%/))[0];
    },
    ({ site }) => onesOfPickedRow(site, "Layer 2: hidden bits"),
  ],
  prior: [
    ({ site }) => site.set({ g: Math.LN2 }),
    async ({ site }) => {
      await site.set({ features: 4, g: Math.LN2 });
      return 1 / 5;
    },
  ],
  em: [
    async ({ page, site }) => {
      await site.step(3);
      return read(page.locator("[data-total]"));
    },
    async ({ page, site }) => {
      await site.finish();
      const labels = await page
        .locator(".second .features hb-gallery")
        .evaluate(({ content }) => [0, 1, 2, 3].map(content.label));
      return labels.filter((label) => Math.abs(numberIn(label, /: (.*)/)) >= 0.95).length;
    },
  ],
  handwriting: [
    async ({ site }) => {
      await site.set({ rows: 20_000 });
      await site.finish();
    },
    async ({ page, site }) => best(await site.numbers(page.locator(".figure").nth(1)), ([, kl]) => -kl)[0],
  ],
  personality: [
    async ({ page, site }) => {
      await site.finish();
      await site.panel("This model").waitFor();
      const letter = (await page.locator(".named span").first().textContent()).match(/[A-Z]/)[0];
      return new RegExp(`^\\s*${letter}`);
    },
    async ({ site }) => {
      await site.set({ features: 8 });
      await site.finish();
      return best(await site.numbers(site.panel("Log-likelihood")), ([, joint]) => joint)[0];
    },
  ],
  "all-at-once": [
    async ({ page, site }) => {
      await site.finish();
      const marginal = (side) =>
        read(page.locator(`.${side} .legend li`, { hasText: "Held-out marginal" }).locator("b"));
      return (await marginal("first")) > (await marginal("second")) ? /^\s*A,/ : /^\s*B,/;
    },
    async ({ page, site }) => {
      await site.step(3);
      return read(page.locator(".narration"), /([\d,]+) rows? moved/);
    },
  ],
};
