// An assignment, from the student's answers to the lecturer's marks.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { root } from "../../scripts/lib/shell.mjs";
import { fromFolder } from "../serve.mjs";
import { saveFrom } from "./embedding.mjs";
import { browsers, evaluateIn } from "./other-browsers.mjs";
import { blockOf, buttonIn, check } from "./reading.mjs";
import { handInFile, ours, student, workOut } from "./students.mjs";
import { dropOn, expect, RELEASE, test } from "./support.mjs";
import { LONG_WAIT } from "./waits.mjs";

const [ASSIGNMENT, HAND_IN] = ["assignment.md", "hand-in.json"].map(
  (name) => `${root}/tests/fixtures/version-1/${name}`,
);
const answerTo = (page, id) => blockOf(page, id).getByLabel("Your answer");
const rowOf = (page, id) =>
  page
    .locator(".by-student tr")
    .filter({ has: buttonIn(page, id) })
    .locator("td");

async function modules() {
  const { site } = await import("../../scripts/lib/site-modules.mjs");
  await site.init();
  return site;
}

async function begin(page, id, name = "") {
  await page.getByLabel("Student id").fill(id);
  await page.getByLabel("Name").fill(name);
  await buttonIn(page, "Begin").click();
  await expect(page.locator(".waiting")).toHaveCount(0);
}

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), buttonIn(page, button).click()]);
  return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()) };
}

async function runCode(page) {
  await buttonIn(page, "Run the students’ code").click();
  await expect(page.getByText("Everything is marked")).toBeVisible({ timeout: LONG_WAIT });
}

test("a student answers their own variant, carries on elsewhere, and is marked", async ({ page, site, browser }) => {
  await page.goto("./#teach");
  await site.drop(ASSIGNMENT);
  await begin(page, "AB-7", "<b>Seven</b>");
  const asked = await blockOf(page, "round").locator(".prose").innerText();
  const [a, heads] = asked.match(/[\d.]*\d/g).map(Number);
  await answerTo(page, "round").fill(`1 / (1 + 0.5^4 / ${a}^${heads} / (1 - ${a})^${4 - heads})`);
  await expect(blockOf(page, "round").locator(".read-as")).toHaveText(/^Read as .* ≈ 0\.\d+\.$/);
  await page.getByLabel("above it.").check();
  await expect(page.getByText("Still blank: 3.")).toBeVisible();
  await blockOf(page, "code").getByRole("textbox").fill("# <i>mine</i>");
  await site.kept('answer:["Three questions","ab-7","code"]', { version: 1, answer: "# <i>mine</i>" });

  // Another id starts afresh, and the first one's work is still there afterwards.
  await buttonIn(page, "Not you?").click();
  await begin(page, "ab-9");
  await expect(answerTo(page, "round")).toHaveValue("");
  await expect(blockOf(page, "round").locator(".prose")).not.toHaveText(asked);
  await buttonIn(page, "Not you?").click();
  await begin(page, "ab-7", "<b>Seven</b>");
  await site.kept("student", { version: 1, id: "ab-7" });
  await page.reload();
  await expect(page.getByLabel("above it.")).toBeChecked();
  const handIn = await download(page, "Save my hand-in");
  expect(handIn.name).toBe("three-questions-ab-7.json");

  const elsewhere = await browser.newPage();
  await elsewhere.goto("./");
  await dropOn(elsewhere, handIn);
  await expect(blockOf(elsewhere, "round").locator(".prose")).toHaveText(asked);
  await expect(blockOf(elsewhere, "code").getByRole("textbox")).toHaveText("# <i>mine</i>");
  await elsewhere.getByLabel("equal to the").check();
  const later = { ...(await download(elsewhere, "Save my hand-in")), name: "later.json" };
  await elsewhere.close();
  await site.drop(later);
  await expect(page.getByLabel("equal to the")).toBeChecked();
  await buttonIn(page, "Undo").click();
  await expect(page.getByLabel("above it.")).toBeChecked();

  await page.goto("./#mark");
  await page.getByText("1. The assignment").waitFor();
  await site.drop(later, handIn);
  await buttonIn(page, "assignment.md fits 2 hand-ins").click();
  await expect(rowOf(page, "ab-7")).toHaveText(["<b>Seven</b>", "1.5", "1", "?", "?"]);
  await expect(page.locator(".set-aside li")).toContainText(/three-questions-ab-7.json.*duplicate/);
  await buttonIn(page, "Mark this one").click();
  await expect(page.locator('[data-question="bound"]')).toContainText("1 × above it.");
  await buttonIn(page, "ab-7").click();
  await expect(page.getByRole("dialog")).toContainText(asked);
  await expect(page.getByRole("dialog").locator("pre")).toHaveText("# <i>mine</i>");
  await expect(page.locator("iframe")).toHaveCount(0);
});

test("a hand-in of version 1 opens, and an answer to a question that has changed is flagged", async ({
  page,
  site,
}) => {
  await page.goto("./#teach");
  await site.drop(HAND_IN);
  await expect(answerTo(page, "round")).toHaveValue(JSON.parse(readFileSync(HAND_IN)).answers[0].answer);
  await expect(page.getByText("You have answered every question")).toBeVisible();
  await site.drop({
    name: "new.md",
    buffer: Buffer.from(readFileSync(ASSIGNMENT, "utf8").replace("above it", "beneath it")),
  });
  await expect(page.getByText("Look over these, which have changed: 2.")).toBeVisible();
  const stands = buttonIn(blockOf(page, "bound"), "It still stands");
  expect(await stands.evaluate((button) => button.scrollHeight - button.clientHeight)).toBe(0);
  await stands.click();
  await expect(page.getByText(/changed/)).toHaveCount(0);
  const reworded = readFileSync(ASSIGNMENT, "utf8").replace(/^(right|wrong): /gm, "$&now ");
  await site.drop({ name: "newer.md", buffer: Buffer.from(reworded) });
  await expect(blockOf(page, "bound")).toContainText(/your answer “\w.*” no longer fits/);
  await expect(buttonIn(page, "It still stands")).toHaveCount(0);
  await site.drop({ name: "cut.json", buffer: readFileSync(HAND_IN).subarray(0, 300) });
  await expect(page.getByRole("alert")).toContainText("It is damaged");
});

const sourceOf = (page) => page.getByRole("textbox", { name: "The lesson’s source" });

test(
  "a private assignment is handed out with no answers, and is marked by its key after a typo is mended",
  RELEASE,
  async ({ page, site, browser }) => {
    const text = readFileSync(`${root}/tests/fixtures/version-2/key.md`, "utf8").replace("A shows", "A shws");
    const secrets = /responsibility\[1|likelihood\[1|undivided|Divide A’s|right: equal/;
    await page.goto("./#teach");
    await site.drop({ name: "week.md", buffer: Buffer.from(text) });
    await expect(page.getByText("This is a key")).toBeVisible();
    await page.getByRole("link", { name: "Edit", exact: true }).click();
    const [copy, key] = [await download(page, "Save the students’ copy"), await download(page, "Save your key")];
    expect([copy.name, key.name, String(key.buffer)]).toEqual(["week.md", "week-key.md", text]);
    const exported = await download(page, "Export as one HTML file");
    for (const { buffer } of [copy, exported]) expect(String(buffer)).not.toMatch(/undivided|Divide A’s|right: equal/);
    expect(String(copy.buffer)).not.toMatch(secrets);
    // A private assignment may keep questions of ours, so the page must not carry ours either.
    for (const name of ["em-practice", "gibbs-practice", "released/em-homework"]) {
      const ours = readFileSync(`${root}/www/src/lessons/assignments/${name}.md`, "utf8");
      for (const [, words] of ours.matchAll(/^solution: ([\w ,]{25,})/gm))
        expect(exported.buffer.includes(words), words).toBe(false);
    }

    const theirs = await browser.newPage();
    await theirs.goto("./");
    await dropOn(theirs, copy);
    await begin(theirs, "s7", "Seven");
    await expect(theirs.getByRole("link", { name: /^Edit/ })).toHaveCount(0);
    const [a, heads] = (await blockOf(theirs, "round").locator(".prose").innerText()).match(/[\d.]*\d/g).map(Number);
    await answerTo(theirs, "round").fill(String(1 / (1 + 0.5 ** 4 / a ** heads / (1 - a) ** (4 - heads))));
    await theirs.getByLabel("equal to the").check();
    const handIn = await download(theirs, "Save my hand-in");
    expect(String(handIn.buffer)).not.toMatch(secrets);
    await theirs.goto("./#mark");
    await theirs.getByText("1. The assignment").waitFor();
    await dropOn(theirs, copy);
    await expect(theirs.getByRole("alert")).toContainText("is the students’ copy");
    await theirs.close();

    const mended = text.replace("shws", "shows");
    await sourceOf(page).fill(mended);
    await site.kept("lesson:week.md", { source: mended });
    await page.goto("./#mark");
    await page.getByText("1. The assignment").waitFor();
    await site.drop(exported);
    await expect(page.getByText("Three questions, from week.md")).toBeVisible();
    await site.drop(handIn, { name: "mine.md", buffer: Buffer.from(text.replace("points: 1.5", "points: 9")) });
    await expect(page.getByText("1 student has no mark yet")).toBeVisible();
    await expect(page.locator(".set-aside li")).toHaveText([/reworded.*shws.*shows/s, /mine.md.*Use it as the key/]);
    await expect(page.locator(".set-aside mark")).toHaveText(["shws", "shows"]);
    await buttonIn(page, "Mark it anyway").click();
    await expect(rowOf(page, "s7")).toHaveText(["Seven", "1.5", "1", "–", "2.5"]);
    await buttonIn(page, "s7").click();
    await expect(page.getByRole("dialog")).toContainText(/The right answer\s*0\.\d+, to within 0.005/);

    await page.goto("./#teach?file=week.md");
    await sourceOf(page).fill(mended.replace("points: 1.5", "points: 4"));
    await site.kept("lesson:week.md", { source: expect.stringContaining("points: 4") });
    await page.goto("./#mark");
    await expect(rowOf(page, "s7")).toHaveText(["Seven", "4", "1", "–", "5"]);
  },
);

test("two assignments of one title share no answers, and a choice outlives a reordering", async ({ page, site }) => {
  const key = readFileSync(`${root}/tests/fixtures/version-2/key.md`, "utf8");
  const open = async (name, text) => {
    await site.drop({ name, buffer: Buffer.from(text) });
    await expect(page).toHaveURL(new RegExp(name));
    await expect(page.getByRole("radio")).toHaveCount(3);
  };
  await page.goto("./#teach");
  await site.drop(`${root}/tests/fixtures/version-2/hand-in.json`);
  await expect(page.getByLabel("above it.")).toBeChecked();
  await open("other.md", key.replace(/^id: .*/m, "id: other"));
  await expect(page.getByText("You have answered 0 of 3")).toBeVisible();
  await open("same.md", key.replace(/title: .*/, "title: Renamed"));
  await expect(page.getByRole("heading", { name: "Renamed" })).toBeVisible();
  await expect(page.getByLabel("above it.")).toBeChecked();
  await expect(page.getByText(/changed/)).toHaveCount(0);
});

test("work on a released assignment is still there, and a private one starts from the practice", async ({
  page,
  site,
}) => {
  const released = `${root}/tests/fixtures/version-1/em-homework.json`;
  await page.goto("./#teach");
  await site.drop(released);
  await expect(page).toHaveURL(/lesson=em-homework$/);
  await expect(blockOf(page, "write-em").getByRole("textbox")).toContainText("# X 2041");
  await page.goto("./#course");
  await expect(page.locator(".contents a", { hasText: "which you have begun" })).toHaveText([/Homework on EM/]);
  await page.getByRole("link", { name: /^Practice on EM/ }).click();
  await expect(answerTo(page, "gap")).toHaveValue("");

  await page.goto("./#teach");
  await page.getByRole("link", { name: "Start a private one on EM" }).click();
  await expect(sourceOf(page)).toHaveValue(/^---\nversion: 3\nid: [\da-f]{12}\ntitle: Homework on EM\n/);
  await expect(page.getByText("Questions 1, 2, 3, 4, 5 and 6 are still as in our practice")).toBeVisible();
});

test(
  "the editor counts a question's variants, and an exported assignment is handed in offline",
  RELEASE,
  async ({ page, context, site }, info) => {
    await page.goto("./#teach?lesson=em-homework");
    await expect(page.getByText("No mistakes found.")).toBeVisible();
    await expect(blockOf(page, "responsibility")).toContainText(/There are \d+ variants, with answers from 0\.1/);
    const file = info.outputPath("homework.html");
    await saveFrom(page, site, "Export as one HTML file", file);
    await context.setOffline(true);
    site.origins.push("file://");
    await page.goto(pathToFileURL(file).href);
    await begin(page, "s1");
    await expect(page.getByText("Students are not shown this")).toHaveCount(0);
    await blockOf(page, "write-em").getByRole("textbox").fill(ours("cluster"));
    await check(blockOf(page, "write-em"), "✓ Right");
    const handIn = await download(page, "Save my hand-in");
    await blockOf(page, "write-em").getByRole("textbox").fill("# lost");
    await site.drop(handIn);
    await expect(blockOf(page, "write-em").getByRole("textbox")).toContainText("def cluster");
  },
);

for (const [index, delivery] of ["zip", "folder"].entries()) {
  test(`a class of 60 goes from a ${delivery} of hand-ins to its marks`, RELEASE, async ({ page, site }, info) => {
    const lessons = await modules();
    // One class was set a released assignment, and the other a private copy of one.
    const { source } = lessons.releasedAssignments[index];
    const assignment = { source: index === 0 ? source : lessons.withNewId(source) };
    const students = await Promise.all(Array.from({ length: 60 }, (_, n) => student(lessons, assignment, n)));
    const files = students.map(({ fields }, n) => handInFile(`${n}.json`, fields));
    files.push(
      { name: "cut.json", buffer: files[0].buffer.subarray(0, 500) },
      handInFile("again.json", { ...students[3].fields, saved: "2026-03-01" }),
    );
    await page.goto("./#mark");
    await page.getByText("1. The assignment").waitFor();
    await site.drop({ name: "set.md", buffer: Buffer.from(assignment.source) });
    if (delivery === "zip")
      await site.drop({
        name: "class.zip",
        buffer: Buffer.from(zipSync(Object.fromEntries(files.map(({ name, buffer }, n) => [`${n}/${name}`, buffer])))),
      });
    else {
      mkdirSync(info.outputPath("class"));
      for (const { name, buffer } of files) writeFileSync(info.outputPath("class", name), buffer);
      await page.getByLabel("Choose a folder").setInputFiles(info.outputPath("class"));
    }
    await expect(page.getByText("60 students, from 62 files.")).toBeVisible();
    await expect(page.locator(".set-aside li")).toHaveText([/cut.json.*damaged/, /again.json.*duplicate/]);
    await runCode(page);

    const [head, ...rows] = (await download(page, "Export the marks as CSV")).buffer.toString().trimEnd().split("\r\n");
    expect(head).toMatch(/^\ufeff"Student ID","Name",.*"Total"$/);
    expect(rows).toEqual(
      students.map(({ points }, n) => `"s${1000 + n}","Student ${n}",${points},${points.reduce((a, b) => a + b)}`),
    );
    const right = students.filter(({ points }) => points[6] > 0).length;
    await expect(page.locator(".by-question > li").nth(6)).toContainText(
      new RegExp(`${right} right.*\\d × The prior has been forgotten`, "s"),
    );
  });
}

const SPOILING = "import builtins, math\nbuiltins.left_behind = 1\nmath.exp = lambda x: 1";
const WARY = `import builtins\nassert not hasattr(builtins, "left_behind")\n${ours("responsibilities")}`;

test(
  "one student's code cannot touch another's marking, and an endless one stops nothing",
  RELEASE,
  async ({ page, site }) => {
    const lessons = await modules();
    const sources = [
      "while True: pass",
      "heap = [bytes(10 ** 7) for _ in range(40)]",
      SPOILING,
      SPOILING,
      SPOILING,
      SPOILING,
      WARY,
      WARY,
    ];
    const made = sources.map((responsibilities, n) =>
      student(lessons, lessons.releasedAssignments[1], n, { code: { responsibilities, m_step: ours("m_step") } }),
    );
    await page.goto("./#mark");
    await page.getByText("1. The assignment").waitFor();
    await site.drop(...(await Promise.all(made)).map(({ fields }, n) => handInFile(`${n}.json`, fields)));
    await buttonIn(page, "Homework on EM fits 8 hand-ins").click();
    await runCode(page);
    await expect(page.locator(".by-student td:nth-child(9)")).toHaveText([..."00000033"]);
    await expect(rowOf(page, "s1000").nth(8)).toHaveText("3");
    await expect(page.locator('[data-question="write-e-step"]')).toContainText(
      /4 × NameError.*stopped after 20 seconds.*MemoryError/s,
    );
    await expect(page.locator("iframe")).toHaveCount(0);
  },
);

/** Runs in another browser. It marks some hand-ins on the site, and gives the points for the first program. */
async function markOnSite(handIns) {
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src: "index.html#mark" }));
  await new Promise((loaded) => frame.addEventListener("load", loaded));
  const { body } = frame.contentDocument;
  const changed = () =>
    new Promise((heard) =>
      new MutationObserver(heard).observe(body, { childList: true, characterData: true, subtree: true }),
    );
  const until = async (find) => {
    while (!find()) await changed();
    return find();
  };
  const button = (name) => [...body.querySelectorAll("button")].find(({ textContent }) => textContent === name);
  const [chosen, input] = [new DataTransfer(), await until(() => body.querySelector('input[accept=".json,.zip"]'))];
  for (const [n, text] of handIns.entries()) chosen.items.add(new File([text], `${n}.json`));
  input.files = chosen.files;
  input.dispatchEvent(new Event("change"));
  (await until(() => button(`Homework on EM fits ${handIns.length} hand-ins`))).click();
  (await until(() => button("Run the students’ code"))).click();
  const alarm = () => body.querySelector(".alarm")?.textContent;
  await until(() => alarm() || body.textContent.includes("Everything is marked"));
  return alarm() ?? [...body.querySelectorAll(".by-student td:nth-child(9)")].map(({ textContent }) => textContent);
}

for (const [name, browser] of Object.entries(browsers)) {
  test(`${name} runs each student's code in a fresh interpreter`, RELEASE, async () => {
    test.skip(!browser.path, `${name} is not installed`);
    const lessons = await modules();
    // At most four are marked at once, so the last student comes after one of the others.
    const made = [SPOILING, SPOILING, SPOILING, SPOILING, WARY].map((responsibilities, n) =>
      student(lessons, lessons.releasedAssignments[1], n, { code: { responsibilities } }),
    );
    const handIns = (await Promise.all(made)).map(({ fields }) => String(handInFile("", fields).buffer));
    const read = fromFolder(`${root}/www/dist`);
    expect(await evaluateIn(browser, `(${markOnSite})(${JSON.stringify(handIns)})`, { read })).toEqual([..."00003"]);
  });
}

test("a student is told of an answer that cannot be read, and marks their own practice", async ({ page, site }) => {
  await page.goto("./#course?lesson=variational-practice");
  await begin(page, "s1");
  const right = workOut("encoder", await blockOf(page, "encoder").locator(".prose").first().innerText()).toFixed(3);
  await answerTo(page, "encoder").fill(`${right} bits`);
  await expect(page.getByText("would earn nothing: 6.")).toBeVisible();
  await answerTo(page, "encoder").fill(`${right} nats`);
  await expect(page.getByText("would earn nothing")).toHaveCount(0);
  const handIn = await download(page, "Save my hand-in");
  await page.getByRole("link", { name: "mark it yourself" }).last().click();
  await page.getByText("7 questions, 15 points").waitFor();
  await site.drop(handIn);
  await expect(rowOf(page, "s1").last()).toHaveText("2");
});
