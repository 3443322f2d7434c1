import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Dataset, init, load } from "hidden-bits";
import { writeQuestionnaire } from "../../scripts/lib/questionnaire.mjs";
import { expect, RELEASE, test } from "./support.mjs";

const file = (name, text) => ({ name, buffer: Buffer.from(text) });
const verdict = (page) => page.locator(".verdict");

async function fit(page, site, button = "Use hierarchical features") {
  await site.button(button).click();
  await expect(page.locator(".origin")).toContainText("It stays in your browser");
  await site.finish();
  await expect(page.getByRole("alert")).toHaveCount(0);
}

async function choose(page, choices) {
  for (const [id, value] of Object.entries(choices)) {
    const control = page.locator(`#${id}`);
    if (typeof value === "boolean") await control.setChecked(value);
    else if (typeof value === "string") await control.selectOption(value);
    else await control.fill(String(value)).then(() => control.blur());
  }
}

const RATINGS = { missing: 0, scale: "range" };

async function keepCountry(page, site) {
  await site.button("Add a filter").click();
  await page.getByLabel("Value to keep").fill("US");
}

/** Each real data set, what a user has to choose, and what should come of it. */
const REAL = [
  {
    files: ["mnist/t10k-images-idx3-ubyte.gz", "mnist/t10k-labels-idx1-ubyte.gz"],
    shape: "10,000 rows of 784",
    labelled: true,
  },
  { files: ["mnist/train-images-idx3-ubyte.gz"], shape: "60,000 rows of 784" },
  {
    files: ["emnist-letters/labels-idx1-ubyte.gz", "emnist-letters/images-idx3-ubyte.gz"],
    choices: { transpose: true, scale: "threshold" },
    shape: "10,000 rows of 784",
    labelled: true,
  },
  {
    files: ["big-five/data.csv.gz"],
    asks: 'column "race" holds "3"',
    async prepare(page, site) {
      await page.locator("[name=to]").fill("6");
      await site.button("Ignore").click();
      await keepCountry(page, site);
    },
    choices: RATINGS,
    shape: "8,753 rows of 50",
  },
  {
    files: ["big-five/sample-2018.csv.gz"],
    asks: 'column "EXT1" holds "2"',
    choices: RATINGS,
    shape: "3,000 rows of 50",
  },
  { files: ["tcga/binary-mutation-matrix.txt.gz"], shape: "8,198 rows of 201", names: "TP53" },
  {
    files: ["tcga/mutations-with-type.csv.gz"],
    shape: "8,198 rows of 201",
    labelled: true,
    names: "TP53",
    hamming: true,
  },
  { files: ["tables/pbmc-detected.csv.gz"], shape: "700 rows of 765", labelled: true },
  { files: ["tables/house-votes-84.data"], shape: "435 rows of 16", labelled: true, hamming: true },
  {
    files: ["tables/zoo.data"],
    asks: 'column "14" holds "4"',
    choices: { "role-18": "label", scale: "threshold" },
    shape: "101 rows of 16",
    labelled: true,
  },
  {
    files: ["networks/football-edges.csv", "networks/football-conferences.csv"],
    shape: "115 rows of 115",
    labelled: true,
    names: "State",
    hamming: true,
  },
];

for (const { files, asks, prepare, choices = {}, shape, labelled, names, hamming } of REAL) {
  test(`${files[0]} goes from a drop to a fitted model`, RELEASE, async ({ page, site }) => {
    const paths = files.map((name) => `${process.env.HIDDEN_BITS_DATA}/${name}`);
    test.skip(!paths.every(existsSync), "HIDDEN_BITS_DATA does not hold the file");
    await site.open("digits");
    await site.drop(...paths);
    await expect(verdict(page)).toContainText(asks ?? "rows ×");
    if (files.length > 1) await expect(site.button("Remove the labels")).toBeVisible();
    await prepare?.(page, site);
    await choose(page, choices);
    await expect(verdict(page)).toContainText("rows ×");
    await fit(page, site, hamming ? "Use a Hamming Machine" : undefined);
    await expect(page.locator(".origin")).toContainText(shape);
    await expect(site.button("Labels")).toHaveCount(labelled ? 1 : 0);
    if (names) await expect(page.locator(".named").first()).toContainText(names);
    if (hamming) {
      await expect(site.panel("Noise rates")).toBeVisible();
      // Only with one λ does a likelier state have fewer wrong cells.
      await site.set({ noiseModel: "shared" });
      await expect(site.panel("Noise rates")).toHaveCount(0);
      await site.finish();
    }
    const curve = await page
      .locator("hb-player")
      .evaluate(({ runner }) => runner.snapshot.series.objective ?? runner.snapshot.series.dataError);
    // The HFM's objective may fall again once its features outnumber the data's.
    expect(Math.max(...curve.map(([, y]) => (y - curve[0][1]) * (hamming ? -1 : 1)))).toBeGreaterThan(
      hamming ? 0.01 : 0.1,
    );
  });
}

const HOSTILE = ["=1+1", "<img src=x onerror=alert(1)>", "plain"];
const SURVEY = [
  ["who", "group", ...HOSTILE],
  ...Array.from({ length: 12 }, (_, row) => [
    `@p${row}`,
    row % 2 ? "odd" : "even",
    row % 2,
    row % 2,
    ["", 1, 0][row % 3],
  ]),
]
  .map((row) => row.join("\t"))
  .join("\n");

test("pasted names stay text in the page and in exports, and the exports hold the model's numbers", async ({
  page,
  site,
}) => {
  await page.goto("./#data");
  await site.button("Paste").click();
  await page.getByRole("textbox").fill(SURVEY);
  await site.button("Read it").click();
  await expect(verdict(page)).toContainText("12 rows × 3 columns of bits, with 4 cells missing");
  await expect(page.getByRole("columnheader").nth(3)).toContainText(HOSTILE[1]);
  await fit(page, site);
  await expect(page.locator(".named")).toContainText(HOSTILE[1]);
  await expect(page.locator("main img")).toHaveCount(0);

  await init();
  const model = load(await site.download("Save model"), Dataset.parse(Buffer.from(SURVEY)));
  const wanted = {
    Features: model.weights(),
    Bias: model.bias(),
    "Hidden bits": model.meanLatents(),
    Reconstruction: model.reconstruction(),
  };
  for (const [numbers, values] of Object.entries(wanted)) {
    const npy = await site.download(".npy", { numbers });
    expect(new Float32Array(Uint8Array.from(npy.subarray(128)).buffer), numbers).toEqual(values);
    const lines = String(await site.download("CSV", { numbers }))
      .trim()
      .split("\r\n");
    const cells = lines.slice(1).flatMap((line) => line.split(",").filter((cell) => !cell.startsWith('"')));
    expect(Float32Array.from(cells), numbers).toEqual(values);
    if (numbers === "Reconstruction")
      expect(lines.slice(0, 2).join()).toContain(`"'=1+1","${HOSTILE[1]}","plain","1","'@p0","even"`);
  }
  const curve = String(await site.download("CSV", { numbers: "EM’s objective" }))
    .trim()
    .split("\r\n");
  expect(curve.at(-1).split(",").map(Number)).toEqual([
    model.status().step,
    expect.closeTo(model.status().objective, 5),
  ]);
});

test("Find features leads to the comparison, and from a tiny table on to the Lab", async ({ page, site }) => {
  await page.goto("./#data");
  await site.drop(file("survey.tsv", SURVEY));
  await site.button("Find features").click();
  await expect(page).toHaveURL(/#which\?.*dataset=own/);
  await expect(page.getByRole("alert")).toContainText("Use more rows");
  await site.button("Open the data in the Lab").click();
  await expect(site.panel("The table")).toContainText("All 12 rows");
});

test("own data and its fit survive a reload, and the data can be deleted", async ({ page, site }) => {
  await page.goto("./#data");
  await page
    .getByLabel("Choose files")
    .setInputFiles({ ...file("survey.tsv.gz", gzipSync(SURVEY)), mimeType: "application/gzip" });
  await fit(page, site, "Use a Hamming Machine");
  const [before, link] = [await site.state(), await site.link()];
  await expect(page).toHaveURL(link);
  await page.reload();
  await site.settled();
  expect(await site.state()).toBe(before);

  await page.getByRole("link", { name: "Change the data" }).click();
  await expect(verdict(page)).toContainText("12 rows × 3 columns");
  await site.button("Delete survey.tsv.gz").click();
  await site.button("Delete for good").click();
  await expect(page.locator(".kept")).toHaveCount(0);
  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText("needs a data file that is not in this browser");
  await page.getByRole("link", { name: "Add the file" }).click();
  await site.drop(file("again.tsv", SURVEY));
  await site.button("Find features").click();
  await site.settled();
  expect(await site.state()).toBe(before);
});

test("a range follows the missing code, and exported rows keep their numbers in the file", async ({ page, site }) => {
  await page.goto("./#data");
  await site.drop(file("ratings.csv", "land,a,b\nUK,1,5\nUS,0,1\nUK,5,0\nUS,5,3\n"));
  await choose(page, { scale: "range", missing: 0 });
  await expect(page.locator("#low")).toHaveValue("1");
  await keepCountry(page, site);
  await expect(verdict(page)).toContainText("2 rows");
  await fit(page, site);
  expect(String(await site.download("CSV", { numbers: "Hidden bits" })).match(/^"\d"/gm)).toEqual(['"2"', '"4"']);
});

test("a broken or oversized file is refused, and the open one stays", RELEASE, async ({ page, site }) => {
  await page.goto("./#data");
  await site.drop(file("good.csv", "a,b\n0.5,1\n1,0\n"));
  await expect(verdict(page)).toContainText("2 rows × 2 columns of fractions");
  await expect(site.button("Use a Hamming Machine")).toBeDisabled();
  const bomb = Buffer.concat(Array(4000).fill(gzipSync("0,1\n".repeat(2 ** 18))));
  for (const [content, message] of [
    ["a,b\n1,0\n0,1\n1\n", "Line 4 has 1 cells"],
    [bomb, "more than 4194304 rows"],
    ["", "empty"],
  ]) {
    await site.drop(file("bad.csv", content));
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.locator(".review h2").first()).toHaveText("good.csv");
  }
  await fit(page, site);
  await site.set({ model: "hamming" });
  await expect(page.getByRole("alert")).toContainText('column "a" holds 0.5. Threshold the data');
  await expect(page.locator("#model")).toHaveValue("hfm");
  await expect(site.progress).toContainText("Finished");
});

/** An init script. The first worker stops a quarter of the way through a file, until the page sends it Cancel. */
function holdReading() {
  // Cancel may come before that point, so it is listened for from the start.
  const hold = `const slice = Blob.prototype.slice;
    const told = new Promise((resolve) => addEventListener("message", ({ data }) => data.path?.[0] === "cancel" && resolve()));
    Blob.prototype.slice = function (start, end) {
      const piece = slice.call(this, start, end);
      if (!(start > this.size / 4 && end > start)) return piece;
      Blob.prototype.slice = slice;
      return { arrayBuffer: () => told.then(() => piece.arrayBuffer()) };
    };`;
  const Original = Worker;
  globalThis.Worker = class extends Original {
    constructor(url, options) {
      globalThis.Worker = Original;
      const source = `import "data:text/javascript,${encodeURIComponent(hold)}"; import "${url}";`;
      super(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), options);
    }
  };
}

// Only the larger file is too much for the preview to hold.
for (const [rows, previewed, tag] of [
  [12_000, /12,000 rows × 50 columns of fractions/, {}],
  [150_000, /From the start of the file: .* × 50 columns of fractions/, RELEASE],
]) {
  test(`a file of ${rows} rows shows progress, can be cancelled, and then reads whole`, tag, async ({ page, site }) => {
    const path = test.info().outputPath("answers.tsv");
    writeQuestionnaire(path, rows);
    await page.addInitScript(holdReading);
    await page.goto("./#data");
    await site.drop(path);
    await expect(page.locator("progress")).toHaveAttribute("value", /^0\.\d/);
    await site.button("Cancel").click();
    await expect(page.locator("progress")).toHaveCount(0);
    await expect(page.locator(".review, [role=alert]")).toHaveCount(0);

    await site.drop(path);
    await expect(page.locator(".offer")).toContainText("categories in “country”");
    await choose(page, { "role-108": "label" });
    await expect(verdict(page)).toContainText("Beyond 0 and 1");
    await choose(page, RATINGS);
    await site.button("Leave out these 54 columns").click();
    await choose(page, { "role-107": "ignore" });
    await expect(verdict(page)).toContainText(previewed);
    await site.button("Use hierarchical features").click();
    await expect(page.locator(".origin")).toContainText(`${rows.toLocaleString("en")} rows of 50 columns`);
  });
}

test("folders of images become labelled pictures", async ({ page, site }) => {
  await page.goto("./#data");
  const folder = test.info().outputPath("shapes");
  for (const [kind, box] of Object.entries({ left: [0, 0, 20, 20], top: [0, 0, 40, 10] })) {
    const png = await page.evaluate((box) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 40, height: 20 });
      canvas.getContext("2d").fillRect(...box);
      return canvas.toDataURL().split(",")[1];
    }, box);
    mkdirSync(`${folder}/${kind}`, { recursive: true });
    for (let copy = 0; copy < 6; copy++) writeFileSync(`${folder}/${kind}/${copy}.png`, png, "base64");
  }
  for (const name of [".DS_Store", "README.txt"]) writeFileSync(`${folder}/${name}`, "not an image");
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  await expect(verdict(page)).toContainText("12 rows × 392 columns");
  await choose(page, { side: "8" });
  await expect(verdict(page)).toContainText("12 rows × 32 columns");
  await choose(page, { scale: "threshold" });
  await expect(verdict(page)).toContainText("of bits");
  const first = (await site.values("What the model will see")).slice(0, 64).join("");
  expect(first).toBe(`${"11110000".repeat(4)}${"1".repeat(16)}${"0".repeat(16)}`);
  await fit(page, site);
  await expect(site.button("Labels")).toBeVisible();
});

test("drawings survive a reload, and become a data set", async ({ page, site }) => {
  await page.goto("./#data");
  await site.button("Draw").click();
  const keys = async (...names) => {
    for (const name of names) await page.locator("hb-sketch-pad").press(name);
  };
  await keys("Space", "Shift+ArrowRight", "Shift+ArrowRight");
  await site.button("New picture").click();
  await keys("ArrowDown", "Space");
  await site.kept("drawing", { pictures: [{ 0: 1 }, { 10: 1 }] });
  await page.reload();
  await site.button("Draw").click();
  await site.button("Use these pictures").click();
  await expect(verdict(page)).toContainText("60 rows × 64 columns of bits");
  const lit = (await site.values("What the model will see"))
    .slice(0, 128)
    .flatMap((value, pixel) => (value ? [pixel] : []));
  expect(lit).toEqual([0, 1, 2, 64 + 10]);
  await fit(page, site, "Use a Hamming Machine");
  expect(await site.figure("against the clean rows")).toBe(0);
});

test("a stack of adjacency matrices becomes one network a row", async ({ page, site }) => {
  await page.goto("./#data");
  await site.drop(file("networks.txt", "0 1 0\n1 0 1\n0 1 0\n\n0 0 1\n0 0 0\n1 0 0\n"));
  await choose(page, { arrangement: "stack" });
  await expect(verdict(page)).toContainText("2 rows × 9 columns");
  expect((await site.values("What the model will see")).join("")).toBe("010101010001000100");
});
