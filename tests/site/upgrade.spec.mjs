// The released site is used, and today's is then served at the same address.
import { releasedSite } from "../../scripts/lib/released-site.mjs";
import { root } from "../../scripts/lib/shell.mjs";
import { fromFolder, serveFiles } from "../serve.mjs";
import { expect, RELEASE, test } from "./support.mjs";

test.use({ serviceWorkers: "allow" });

const PETS = "name,fur,fins,legs,kind\ncat,1,0,1,land\ncod,0,1,0,sea\ndog,1,0,1,land\neel,0,1,,sea\nseal,1,1,0,sea\n";

test("everything that was kept with release 4809cc4 is there after an upgrade", RELEASE, async ({ page, site }) => {
  test.setTimeout(1_200_000);
  let served = fromFolder(await releasedSite("4809cc4"));
  const server = await serveFiles((path) => served(path));
  site.origins.push(server.address);
  const stepOn = async (from, steps) => {
    for (let step = from + 1; step <= from + steps; step++) {
      await site.button("Step").click();
      await expect(site.progress).toHaveText(`Step ${step}.`);
    }
  };

  await page.goto(`${server.address}#data`);
  await expect(page.getByText("works without a network")).toBeVisible();
  await page.getByLabel("Theme").selectOption("dark");
  await site.drop({ name: "pets.csv", buffer: Buffer.from(PETS) });
  await site.button("Use a Hamming Machine").click();
  await expect(page.locator(".origin")).toContainText("pets.csv");
  await stepOn(0, 5);
  await site.kept("work:lab", { step: 5 });
  const [link, model, codes] = [
    await site.link(),
    await site.download("Save model"),
    await site.download("CSV", { numbers: "Reconstruction" }),
  ];
  await page.goto(`${server.address}#course?lesson=prior&part=5`);
  // That release marks an answer against the figure on show.
  const chart = site.panel("Moments and marginals").locator(".canvas-view");
  const featuresShown = () => chart.evaluate(({ content }) => content.lines[0].points.length);
  await expect.poll(featuresShown).toBe(20);
  await page.locator("#features").fill("4");
  await page.locator("#features").blur();
  await expect.poll(featuresShown).toBe(4);
  await page.getByLabel("Your answer").fill("0.2");
  await site.button("Check").click();
  await site.kept("progress", { marks: { "prior/5": true } });
  await page.goto(`${server.address}#digits?codes=4`);
  await expect(site.progress).toHaveText("Step 0.");
  await stepOn(0, 2);
  await site.kept("work:digits", { step: 2 });
  await expect(page).toHaveURL(/step=2/);

  served = fromFolder(`${root}/www/dist`);
  await page.reload();
  await expect(page.getByText("A new release is ready")).toBeVisible();
  server.close();
  await page.reload();
  await expect(page.getByRole("link", { name: "Teach", exact: true })).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(site.progress).toHaveText("Step 2.");
  await expect(page.locator("#codes")).toHaveValue("4");
  await site.load(`${server.address}#course`);
  await expect(page.locator('.contents a[href$="=prior"]')).toContainText("1 of 3");

  const expectPets = async () => {
    await expect(site.progress).toHaveText("Step 5.");
    await site.settled();
    // The guess for the eel's missing cell has been corrected since.
    const observed = (csv) => String(csv).replace(/^"4","eel".*/m, "");
    expect(observed(await site.download("CSV", { numbers: "Reconstruction" }))).toBe(observed(codes));
  };
  await site.load(`${server.address}#data`);
  await page.getByRole("link", { name: "Change" }).click();
  await expect(page.locator(".verdict")).toContainText("5 rows × 3 columns of bits, with 1 cell missing");
  await page.getByRole("link", { name: "pets.csv" }).click();
  await expectPets();
  await site.load(link);
  await expectPets();
  await site.load(`${server.address}#lab`);
  await site.settled();
  await site.drop({ name: "pets.hiddenbits", buffer: model });
  await expectPets();
});
