// Files that need a choice before they are a table of bits, and the button that makes it.
import { strFromU8, unzipSync } from "fflate";
import { Dataset, init } from "hidden-bits";
import { root } from "../../scripts/lib/shell.mjs";
import { expect, test } from "./support.mjs";

const file = (name, text) => ({ name, buffer: Buffer.from(text) });
const verdict = (page) => page.locator(".verdict");

test("each shape of file is one click from its table", async ({ page, site }) => {
  await page.goto("./#data");
  for (const [text, button, shape] of [
    ["milk,bread\nbread\neggs,milk,jam\n", "Read as baskets", "3 rows × 4 columns of bits."],
    [
      'who,plays\nann,"go, chess"\nbob,go\ncy,"chess, darts"\n',
      "Give each item a column",
      "3 rows × 3 columns of bits.",
    ],
    [
      "coat,diet\nfur,meat\nfur,grass\nscales,meat\nfur,fish\n",
      "Give each value a column",
      "4 rows × 5 columns of bits.",
    ],
    ["Gene\tx\ty\tz\ndnaA\t1\t1\t0\nrecA\t0\t1\t1\n", "Swap rows and columns", "3 rows × 2 columns of bits."],
    ["a,b\n1,2\n2,2\n", "1 means yes", "2 rows × 2 columns of bits."],
    ["a,b\n1,-9\n99,0\n0,1\n", "Read them as missing", "3 rows × 2 columns of bits, with 2 cells missing."],
    ["who,a,b\nann,x,\nbob,,x\ncy,x,x\ndi,,\n", "Read a blank as 0", "4 rows × 2 columns of bits."],
    ["site,oak,ash\nA,1,\nB,,1\n", "A blank is missing", "2 rows × 2 columns of bits, with 2 cells missing."],
    ["a,b\nYes,No\nPresent,Yes\nNo,No\n", "Read it as missing", "3 rows × 2 columns of bits, with 1 cell missing."],
    ["a,b\n1,dk\n0,dk\n1,0\n", "Read it as missing", "3 rows × 2 columns of bits, with 2 cells missing."],
    ["a,b,freq\n1,0,20\n0,1,5\n", "Repeat each row that often", "25 rows × 2 columns of bits."],
    ["a,b,weight\n1,0,0.2\n0,1,0.5\n", "Leave out", "2 rows × 2 columns of bits."],
    ["who,bill,vote\nann,a,1\nann,b,0\nbob,a,0\nbob,c,1\n", "Read as pairs", "2 rows × 3 columns of bits, with 2"],
    ["from,to,day,likes\nann,bob,mon,1\nbob,cy,tue,1\n", "Take the values from “likes”", "3 rows × 3 columns of bits."],
    [
      "Gene,About,Size,x,y,z\ndnaA,starts it,900,x_1,y_7,\nrecA,mends it,300,,y_2,z_9\n",
      "Swap rows and columns",
      "3 rows × 2 columns of bits.",
    ],
    ["a,b,Class\n1,0,yes\n0,0,no\n1,1,no\n", "Make it the label", "3 rows × 2 columns of bits."],
  ]) {
    await site.drop(file("table.txt", text));
    await expect(site.button(button)).toBeVisible();
    await expect(verdict(page)).not.toContainText("option");
    await site.button(button).click();
    await expect(verdict(page)).toContainText(shape);
    await expect(page.locator(".offer")).toHaveCount(0);
  }
});

test("a range leaves out a plain missing code, and the page says what it did with words", async ({ page, site }) => {
  await page.goto("./#data");
  await site.drop(file("ratings.csv", "a,b\n5,-9\n-9,1\n1,5\n"));
  await page.locator("#scale").selectOption("range");
  await expect(page.locator("#missing")).toHaveValue("-9");
  await expect(page.locator("#low")).toHaveValue("1");
  await expect(verdict(page)).toContainText("with 2 cells missing");

  await site.drop(file("words.csv", "who,a,b,c,d,e\nann,Never,p,q,r,s\nbob,Often,t1,u,v,w\n"));
  await expect(verdict(page)).toContainText("4 of the 6 columns were passed over as text");
  await expect(verdict(page)).toContainText("never, rarely, sometimes, often");
});

test("nothing is fitted while a column is undecided, and ticks can be declared for one column", async ({
  page,
  site,
}) => {
  await page.goto("./#data");
  await site.drop({ name: "trees.csv", buffer: Buffer.from("oak,size,ash\n1,groß,\n,klein,1\n1,groß,1\n", "latin1") });
  await expect(page.locator(".review")).toContainText("read as windows-1252");
  await page.locator("#role-1").selectOption("ticks");
  await page.locator("#role-3").selectOption("use");
  await expect(page.locator(".offer")).toHaveText(/categories in “size”/);
  await expect(site.button("Find features")).toBeDisabled();
  await page.locator("#role-2").selectOption("categories");
  await expect(verdict(page)).toContainText("3 rows × 4 columns of bits, with 1 cell missing");
});

test("questions are kept with a data set, and tell it from the same cells without them", async ({ page, site }) => {
  const own = async () => {
    await site.button("Use hierarchical features").click();
    await site.finish();
    return page.locator("hb-player").evaluate(async ({ runner }) => {
      const { id, text } = runner.snapshot.settings.own;
      return { id, questions: JSON.parse(await text.text()).questions };
    });
  };
  const drop = async (text) => {
    await page.goto("./#data");
    await site.drop(file("coats.csv", text));
  };
  await drop("coat: fur,coat: hair\n1,0\n0,1\n1,0\n");
  const plain = await own();
  await drop("coat\nfur\nhair\nfur\n");
  await site.button("Give each value a column").click();
  await expect(verdict(page)).toContainText("3 rows × 2 columns");
  const asked = await own();
  expect([plain.questions, asked.questions]).toEqual([undefined, [{ name: "coat", start: 0, end: 2 }]]);
  expect(asked.id).toMatch(new RegExp(`^${plain.id}-q`));
  const parts = unzipSync(await site.download("Save with data"));
  expect(JSON.parse(strFromU8(parts["text.json"])).questions).toEqual(asked.questions);
});

test("a link from before questions and unasked pairs opens with the cells that it had", async ({ page, site }) => {
  await init();
  for (const [text, read, cells] of [
    ["coat\nfur\nhair\nfur\n", { roles: "categories 1", header: true }, [1, 0, 0, 1, 1, 0]],
    ["ann,a,1\nann,b,0\nbob,b,1\n", { arrangement: "pairs", roles: "use 3", header: false }, [1, 0, 0, 1]],
  ]) {
    const data = Dataset.fromArray(cells, cells.length / 2, 2)
      .checksum.toString(16)
      .padStart(8, "0");
    const query = new URLSearchParams({ v: 1, model: "hfm", dataset: "own", data, read: JSON.stringify(read) });
    await page.goto(`./#lab?${query}`);
    await page.getByRole("link", { name: "Add the file" }).click();
    await site.drop(file("old.csv", text));
    await site.button("Find features").click();
    await expect(page).toHaveURL(new RegExp(`#lab.*data=${data}(&|$)`));
  }
});

test("labels in the order of the file follow their rows through a filter", async ({ page, site }) => {
  await page.goto("./#data");
  await site.drop(
    file("table.csv", "town,a,b\nrome,1,0\noslo,0,1\nrome,1,1\noslo,0,0\n"),
    file("labels.txt", "w\nx\ny\nz\n"),
  );
  await expect(site.button("Remove the labels")).toBeVisible();
  await site.button("Add a filter").click();
  await page.getByLabel("Value to keep").fill("oslo");
  await expect(verdict(page)).toContainText("2 rows × 2 columns");
  await site.button("Use hierarchical features").click();
  await site.finish();
  const exported = String(await site.download("CSV", { numbers: "Hidden bits" }));
  expect(exported.match(/"[w-z]"/g)).toEqual(['"x"', '"z"']);
});

test("a workbook's reader is fetched when it is needed, and the sheet chosen is kept", async ({ page, site }) => {
  const fetched = [];
  page.context().on("request", (request) => /workbook.*wasm/.test(request.url()) && fetched.push(request));
  await page.goto("./#data");
  await site.drop(file("table.csv", "a,b\n1,0\n0,1\n"));
  await expect(verdict(page)).toContainText("2 rows × 2 columns");
  expect(fetched).toHaveLength(0);
  await site.drop(`${root}/tests/fixtures/workbooks/pets.xlsx`);
  await expect(verdict(page)).toContainText("2 rows × 3 columns");
  expect(fetched).toHaveLength(1);
  await page.locator("#sheet").selectOption("Zählung");
  await expect(verdict(page)).toContainText("Line 4");
  await page.locator("#scale").selectOption("threshold");
  await site.button("Use a Hamming Machine").click();
  await page.getByText("Change the data").click();
  await expect(page.locator("#sheet")).toHaveValue("Zählung");
  await expect(verdict(page)).toContainText("2 rows × 2 columns of bits");
});
