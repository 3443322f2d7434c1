// A student's work is not lost to a second tab, a mistyped id or refused storage, and goes when they erase it.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/shell.mjs";
import { saveFrom } from "./embedding.mjs";
import { answer, blockOf, buttonIn, check } from "./reading.mjs";
import { ours } from "./students.mjs";
import { dropOn, expect, RELEASE, test } from "./support.mjs";

const ASSIGNMENT = readFileSync(`${root}/tests/fixtures/version-1/assignment.md`, "utf8");
const OTHER = "---\ntitle: Week two\n---\n```question\nid: round\npoints: 1\nask: What is 1 + 1?\nanswer: 2\n```\n";
const CHAPTER = `---
title: A short chapter
---
\`\`\`exercise
id: round
ask: What is 1 + 1?
answer: 2
\`\`\`

\`\`\`exercise
id: choice
ask: Which is even?
wrong: Three
right: Four
\`\`\`

\`\`\`exercise
id: code
ask: Write the E-step.
task: responsibilities
\`\`\`
`;

const numberIn = (page) => blockOf(page, "round").getByLabel("Your answer");
const codeIn = (page) => blockOf(page, "code").getByRole("textbox");

async function open(page, source) {
  await page.goto("./#course");
  await page.locator(".contents").first().waitFor();
  const title = source.match(/title: (.*)/)[1];
  await dropOn(page, { name: `${title}.md`, buffer: Buffer.from(source) });
  await page.getByRole("heading", { name: title }).waitFor();
  return page;
}

/** A tab that is never told that it has the focus, and so learns of another's work only by looking. */
async function unfocusedTab(context, source) {
  const page = await context.newPage();
  await page.addInitScript(() => {
    document.hasFocus = () => false;
    addEventListener("focus", (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  });
  return open(page, source);
}

async function giveId(page, id, button = "Begin") {
  await page.getByLabel("Student id").fill(id);
  await buttonIn(page, button).click();
  await expect(page.getByText(`You are working as ${id}.`)).toBeVisible();
  await expect(page.locator(".waiting")).toHaveCount(0);
}

const handIn = async (page) => {
  const { student, answers } = JSON.parse(
    await saveFrom(page, { button: (name) => buttonIn(page, name) }, "Save my hand-in"),
  );
  // A choice is a place among the options, which are the lines after the question's first.
  const said = ({ question, asked, answer }) => (question === "bound" ? asked.split("\n")[1 + Number(answer)] : answer);
  return [student.id, ...answers.map(said)];
};

/** Everything in the browser's storage but the lessons themselves, as JSON. */
const stored = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const database = await result(indexedDB.open("hidden-bits"));
    const records = database.transaction("records").objectStore("records");
    const [keys, values] = await Promise.all([records.getAllKeys(), records.getAll()].map(result));
    database.close();
    return keys.flatMap((key, index) => (key.startsWith("lesson:") ? [] : JSON.stringify([key, values[index]])));
  });
const expectStored = (page, text) => expect.poll(async () => String(await stored(page))).toContain(text);

test("an older tab overwrites no answer, and its hand-in holds what was typed in another", async ({
  page,
  context,
  site: _,
}) => {
  await giveId(await open(page, ASSIGNMENT), "ab-7");
  await codeIn(page).fill("# first");
  await expectStored(page, "# first");
  const older = await unfocusedTab(context, ASSIGNMENT);
  await expect(codeIn(older)).toHaveText("# first");

  await codeIn(page).fill("# an hour of work");
  await numberIn(page).fill("1800,5");
  await expect(blockOf(page, "round")).toContainText(/Read as 1800\.5\.\s*Give it to within 0\.005/);
  await expectStored(page, "1800,5");
  await expect(codeIn(older)).toHaveText("# first");
  await codeIn(older).press("x");
  await expect(codeIn(older)).toHaveText("# an hour of work");
  await older.getByLabel("above it.").check();
  await expect(page.getByLabel("above it.")).toBeChecked();
  expect(await handIn(older)).toEqual(["ab-7", "1800,5", "above it.", "# an hour of work"]);
});

test("tabs share a chapter's drafts and progress, and a solved exercise keeps its answer", async ({
  page,
  context,
  site: _,
}) => {
  await open(page, CHAPTER);
  const older = await unfocusedTab(context, CHAPTER);
  await expect(codeIn(older)).toContainText("def responsibilities");
  await codeIn(page).fill("# an hour of work");
  await answer(blockOf(page, "round"), "½ * 4", "✓ Right");
  await expectStored(page, "½ * 4");
  await codeIn(older).press("x");
  await expect(codeIn(older)).toHaveText("# an hour of work");
  await older.getByLabel("Four").check();
  await check(blockOf(older, "choice"), "✓ Right");
  await expect(page.locator(".solved")).toHaveCount(2);
  await codeIn(page).fill("# two hours");
  await expectStored(page, "# two hours");
  await older.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(codeIn(older)).toHaveText("# two hours");

  await numberIn(page).fill("3");
  await older.getByLabel("Three").check();
  for (const tab of [page, older]) await expect(tab.getByText("✓ Right")).toHaveCount(0);
  await page.reload();
  await expect(numberIn(page)).toHaveValue("½ * 4");
  await expect(page.getByLabel("Four")).toBeChecked();
  await expect(page.locator(".solved")).toHaveCount(2);
});

test("a corrected id keeps its answers, and erasing warns, and then leaves only other students' work", async ({
  page,
  context,
  site: _,
}) => {
  const [other, chapter] = [await open(await context.newPage(), OTHER), await unfocusedTab(context, CHAPTER)];
  await giveId(await open(page, ASSIGNMENT), "zz-1");
  await numberIn(page).fill("0.111");
  await expectStored(page, "0.111");
  const before = (await stored(page)).filter((record) => record.includes("0.111"));
  await buttonIn(page, "Not you?").click();
  await giveId(page, "ab-7");
  await expect(numberIn(page)).toHaveValue("");
  await page.getByLabel("above it.").check();

  await buttonIn(page, "Not you?").click();
  await giveId(page, "ab-9");
  await numberIn(page).fill("0.25");
  await page.getByLabel("zero.").check();
  await codeIn(page).fill("# mine");
  await expect(other.getByText("You are working as ab-9.")).toBeVisible();
  await numberIn(other).fill("22");
  await expectStored(page, '"22"');
  await buttonIn(page, "Correct my id or name").click();
  await giveId(page, "ab-7", "Correct it");
  await expect(numberIn(page)).toHaveValue("0.25");
  await expect(codeIn(page)).toHaveText("# mine");
  await expect(page.getByLabel("above it.")).toBeChecked();
  await expect(page.getByText(/its own answers to 1 question.*“ab-9”/)).toBeVisible();
  await expect(page.getByText("Look over these, which have changed: 1.")).toBeVisible();
  await expect(other.getByText("You are working as ab-7.")).toBeVisible();
  await expect(numberIn(other)).toHaveValue("22");

  await codeIn(chapter).fill("# my draft");
  await answer(blockOf(chapter, "round"), "2", "✓ Right");
  await expectStored(page, "solved:");
  await buttonIn(page, "Finish and erase").click();
  const [losses, rest] = [
    page.locator(".erasing li"),
    [/1 answer to “Week two”/, /“ab-9”/, /1 solved exercise and 1 program/],
  ];
  await expect(losses).toHaveText([/3 answers on this page/, ...rest]);
  await handIn(page);
  await expect(losses).toHaveText(rest);
  await numberIn(page).fill("0.26");
  await buttonIn(page, "Erase it all anyway").click();
  await expect(losses).toHaveText([/1 answer on this page/, ...rest]);
  await buttonIn(page, "Erase it all anyway").click();

  await expect(page.getByText("Your work has been erased")).toBeVisible();
  for (const tab of [page, other]) {
    await expect(tab.getByLabel("Student id")).toHaveValue("");
    await expect(numberIn(tab)).toHaveCount(0);
  }
  await expect(numberIn(chapter)).toHaveValue("");
  await expect(codeIn(chapter)).toContainText("def responsibilities");
  await codeIn(chapter).press("ControlOrMeta+z");
  await expect(chapter.locator("article")).not.toContainText(/my draft|solved|Right/);
  expect(await stored(page)).toEqual(before);
});

test("stored work of version 1 opens whole", async ({ page, site: _ }) => {
  await open(page, OTHER);
  await page.evaluate(
    async (records) => {
      const opening = indexedDB.open("hidden-bits");
      await new Promise((done) => opening.addEventListener("success", done));
      const store = opening.result.transaction("records", "readwrite").objectStore("records");
      for (const [key, record] of Object.entries(records)) store.put(record, key);
      await new Promise((done) => store.transaction.addEventListener("complete", done));
    },
    JSON.parse(readFileSync(`${root}/tests/fixtures/version-1/student-work.json`)),
  );
  await page.reload();
  await expect(numberIn(page)).toHaveValue("4/2");
  await buttonIn(page, "Finish and erase").click();
  await expect(page.locator(".erasing li")).toHaveText([/1 answer under your earlier id, “ab-9”/]);
  await page.goto("./#course?lesson=gibbs");
  await expect(blockOf(page, "against").getByLabel("Your answer")).toHaveValue("-ln 6");
  await page.goto("./#course?lesson=metropolis");
  const unchecked = blockOf(page, "crossing-time").getByLabel("Your answer");
  await expect(unchecked).toHaveValue("10^(");
  await unchecked.fill("10^(2");
  await expectStored(page, "10^(2");
  await page.reload();
  await expect(unchecked).toHaveValue("10^(2");
});

const REFUSALS = {
  denied: () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  },
};

for (const [trouble, refuse] of Object.entries(REFUSALS)) {
  test(`when storage is ${trouble}, an assignment says that it keeps nothing, and still hands in`, async ({
    page,
    site: _,
  }) => {
    const isGuarded = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await page.addInitScript(refuse);
    await giveId(await open(page, OTHER), "ab-9");
    await expect(page.getByText("This browser is not keeping your answers")).toHaveCount(2);
    await expect(page.getByText("are kept in this browser")).toHaveCount(0);
    await numberIn(page).pressSequentially("1+1");
    await expect(blockOf(page, "round")).toContainText("could not keep this answer");
    await buttonIn(page, "Correct my id or name").click();
    await giveId(page, "ab-7", "Correct it");
    expect(await isGuarded()).toBe(true);
    expect(await handIn(page)).toEqual(["ab-7", "1+1"]);
    await expect(page.getByText("The file is in your downloads")).toBeVisible();
    expect(await isGuarded()).toBe(false);
  });
}

test(
  "an exported assignment shares its answers between tabs, and says when it keeps none",
  RELEASE,
  async ({ page, context, site }, info) => {
    await open(page, OTHER);
    await page.getByRole("link", { name: "Edit", exact: true }).click();
    const file = info.outputPath("homework.html");
    await saveFrom(page, site, "Export as one HTML file", file);
    const [first, second, denied] = await Promise.all([1, 2, 3].map(() => context.newPage()));
    await denied.addInitScript(REFUSALS.denied);
    for (const tab of [first, second, denied]) await tab.goto(pathToFileURL(file).href);
    await giveId(first, "ab-7");
    await numberIn(first).fill("2");
    await expect(numberIn(second)).toHaveValue("2");
    await giveId(denied, "ab-7");
    await expect(denied.getByText("This browser is not keeping your answers")).toHaveCount(2);
    await expect(denied.getByText("are kept in this browser")).toHaveCount(0);
  },
);

test(
  "“Right” goes when a program is changed, and a fault stays while it is mended",
  RELEASE,
  async ({ page, site: _ }) => {
    for (const source of [CHAPTER, ASSIGNMENT]) {
      await open(page, source);
      if (source === ASSIGNMENT) await giveId(page, "ab-7");
      const exercise = blockOf(page, "code");
      await codeIn(page).fill("1 / 0");
      await check(exercise, "ZeroDivisionError");
      await codeIn(page).fill(ours("responsibilities"));
      await expect(exercise.locator(".verdict")).toContainText("ZeroDivisionError");
      await check(exercise, "✓ Right");
      await codeIn(page).press("x");
      await expect(exercise.locator(".verdict")).toHaveText("");
    }
  },
);

test("a drawing is the same in every tab", async ({ page, context, site: _ }) => {
  const tabs = [page, await context.newPage()];
  for (const tab of tabs) {
    await tab.goto("./#data");
    await buttonIn(tab, "Draw").click();
  }
  for (const [index, tab] of tabs.entries()) {
    await buttonIn(tab, "New picture").click();
    for (const shown of tabs) await expect(shown.locator("#current option")).toHaveCount(index + 2);
  }
});

test("an older tab does not overwrite a lesson that is being edited", async ({ page, context, site }) => {
  const editorIn = (tab) => tab.getByRole("textbox", { name: "The lesson’s source" });
  await page.goto("./#teach?lesson=bayes");
  await editorIn(page).fill(CHAPTER);
  await expect(page).toHaveURL(/file=/);
  const older = await unfocusedTab(context, OTHER);
  await older.goto(page.url());
  await expect(editorIn(older)).toHaveValue(CHAPTER);
  await editorIn(page).fill(`${CHAPTER}More.`);
  await site.kept("lesson:bayes.md", { source: `${CHAPTER}More.` });
  await editorIn(older).press("x");
  await expect(editorIn(older)).toHaveValue(`${CHAPTER}More.`);
});

test("the contents follow progress that is made in another tab", async ({ page, context, site: _ }) => {
  await page.goto("./#course");
  const card = page.locator('.contents a[href$="=gibbs"]');
  await card.waitFor();
  const other = await context.newPage();
  await other.goto("./#course?lesson=gibbs");
  await answer(blockOf(other, "against"), "-ln 6", "✓ Right");
  await expect(card).toContainText("1 of");
});
