// From a private assignment with a written question to the files for a gradebook.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { site as modules } from "../../scripts/lib/site-modules.mjs";
import { classOf, SYSTEMS, WRITTEN } from "../classes.mjs";
import { saveFrom } from "./embedding.mjs";
import { blockOf, buttonIn } from "./reading.mjs";
import { fixtureJson, storeRecords } from "./records.mjs";
import { dropOn, expect, RELEASE, releaseUnless, test } from "./support.mjs";

const PROOF = "Multiply by $\\mathbb E \\\\ e^t$, <script>alert(1)</script> and *add*.";

/** Writes the assignment, and answers its students' copy in the page. */
async function setAndAnswer(page, site, student) {
  await page.goto("./#teach?example");
  await page.getByRole("textbox", { name: "The lesson’s source" }).fill(WRITTEN);
  await expect(page.getByText("No mistakes found.")).toBeVisible();
  const key = await saveFrom(page, site, "Save your key");
  const copy = await saveFrom(page, site, "Save the students’ copy");
  expect(String(copy)).not.toMatch(/secret|multiplies/);
  await site.drop({ name: "proofs.md", buffer: copy });
  await page.locator(".not-ours").waitFor();
  await page.getByLabel("Student id").fill(student.id);
  await site.button("Begin").click();
  await blockOf(page, "proof").getByLabel("Your answer").fill(PROOF);
  await expect(page.locator(".as-seen .katex")).toHaveCount(1);
  await expect(page.locator(".as-seen")).toContainText("<script>alert(1)</script> and *add*.");
  return { key, first: JSON.parse(await saveFrom(page, site, "Save my hand-in")) };
}

/** The same hand-in from another student. Every third gets the number wrong, and every fifth writes a proof. */
async function handInOf(first, id, n) {
  const [double] = modules.readLesson(first.assignment.source, modules.library).blocks;
  const { asked } = await modules.deal(double, id);
  const answers = [
    { question: "double", asked, answer: String(2 * asked.match(/\d/)[0] + Number(n % 3 === 0)) },
    { ...first.answers[1], answer: n % 5 === 0 ? PROOF : "" },
  ];
  return Buffer.from(JSON.stringify({ ...first, student: { id, name: `Student ${n}` }, answers }));
}

for (const [system, { list, path }] of Object.entries(SYSTEMS))
  test(
    `a class of 60 goes from its hand-ins to the ${system} file, and its feedback`,
    releaseUnless(system === "canvas"),
    async ({ page, site }) => {
      const students = classOf(60);
      const { key, first } = await setAndAnswer(page, site, students[0]);
      // Student 58 types a classmate's id, and student 59 hands nothing in.
      const files = {};
      for (const [n, one] of students.slice(0, 59).entries())
        files[path(one, "proofs.json")] =
          n === 0 ? Buffer.from(JSON.stringify(first)) : await handInOf(first, students[n === 58 ? 1 : n].id, n);
      await site.load("./#mark");
      await page.getByText("1. The assignment").waitFor();
      await site.drop({ name: "key.md", buffer: key });
      await site.drop({ name: "list.csv", buffer: Buffer.from(list(students)) });
      await site.drop({ name: "submissions.zip", buffer: Buffer.from(zipSync(files)) });
      await expect(page.locator(".by-student tbody tr")).toHaveCount(59);
      await expect(page.locator(".missing li")).toHaveText([/Omar.*04159/]);
      await expect(page.locator(".disagreeing li")).toHaveText([/Mary-Jane.*typed “04101”, which is the id of .*Ade/]);

      await site.button("Mark the written answers").click();
      const dialog = page.getByRole("dialog");
      for (let left = 12; left > 0; left--) {
        await expect(dialog).toContainText(`${left} answer`);
        if (left === 12) {
          await dialog.getByLabel("It multiplies").check();
          await dialog.getByLabel("Comment for the student").fill("Add <them> too.");
        } else await buttonIn(dialog, "All of them").click();
        if (left > 1) await buttonIn(dialog, "Next to mark").click();
      }
      await buttonIn(dialog, "Close").click();
      await site.button("04103").click();
      const override = dialog.getByLabel("Override the points").first();
      for (const refused of ["9", "-1", "1/2"]) {
        await override.fill(refused);
        await buttonIn(dialog, "Close").click();
        await expect(override).toBeFocused();
      }
      await override.fill("");
      await override.pressSequentially("1,5");
      await expect(override).toHaveValue("1,5");
      await expect(page.locator(".by-student tr", { hasText: "04158" })).toContainText("Mary-Jane");
      await expect(page.locator(".by-student tr", { hasText: "04103" }).locator("td").last()).toHaveText("1.5");

      // A read waits for the writes before it, which a reload in the same instant would cut off.
      await site.kept("marking", {});
      await page.reload();
      await expect(page.getByText("Everything is marked")).toBeVisible();
      const expected = (n) => (n === 0 ? 2 : n === 3 ? 1.5 : (n % 3 ? 2 : 0) + (n % 5 ? 0 : 3));
      const rows = String(await saveFrom(page, site, system === "canvas" ? "Export for Canvas" : "Export for Moodle"))
        .trim()
        .split("\r\n");
      expect(rows).toHaveLength(system === "canvas" ? 61 : 60);
      for (const [n, { email }] of students.slice(0, 59).entries()) {
        const cells = rows.find((row) => row.split(",").includes(email)).split(",");
        expect(Number(system === "worksheet" ? cells[5] / 20 : cells.at(-1)), email).toBe(expected(n));
      }

      const feedback = unzipSync(await saveFrom(page, site, "Save the students’ feedback"));
      expect(Object.keys(feedback).sort()).toEqual(
        students
          .slice(0, 59)
          .map((one) => path(one, "feedback.html"))
          .sort(),
      );
      await site.button("Erase the marking").click();
      await site.button("Erase it all").click();
      await expect(page.locator(".by-student, .erase")).toHaveCount(0);
      await page.reload();
      await page.getByText("Drop your key, which").waitFor();
      await site.drop({ name: "key.md", buffer: key });
      await site.drop({ name: "submissions.zip", buffer: Buffer.from(zipSync(files)) });
      await expect(page.getByText("12 answers have no mark yet")).toBeVisible();

      await page.setContent(strFromU8(feedback[path(students[0], "feedback.html")]));
      await expect(page.locator("h2")).toContainText("2 out of 5");
      await expect(page.locator(".written math")).toHaveText([/^𝔼/, "et"]);
      await expect(page.locator("body")).toContainText(/<script>alert.*✓ It multiplies.*✗ It adds.*Add <them> too/s);
      await expect(page.locator("body")).not.toContainText(/secret|The right answer/);
    },
  );

test("the marks follow a key that is corrected after its file was dropped", async ({ page, site }) => {
  const { key, first } = await setAndAnswer(page, site, { id: "s1" });
  await site.load("./#mark");
  await page.getByText("1. The assignment").waitFor();
  await site.drop({ name: "example-key.md", buffer: key });
  await site.drop({ name: "s1.json", buffer: await handInOf(first, "s1", 1) });
  const total = page.locator(".by-student tbody td:last-child");
  await expect(total).toHaveText("2");

  await page.goto("./#teach?file=example.md");
  const corrected = String(key).replace("answer: 2 * a", "answer: 3 * a");
  await page.getByRole("textbox", { name: "The lesson’s source" }).fill(corrected);
  await site.kept("lesson:example.md", { source: corrected });
  await site.load("./#mark");
  await expect(total).toHaveText("0");

  await site.drop({ name: "example-key.md", buffer: key });
  await site.button("Use it as the key").click();
  await expect(total).toHaveText("2");
  await expect(page.getByText("keeps another version of this key")).toBeVisible();

  // A file with the kept key's name is still not that key.
  await site.drop({ name: "example.md", buffer: key });
  await site.button("Use it as the key").click();
  await site.kept("marking", { key: { name: "example.md" } });
  await page.reload();
  await expect(page.getByText("keeps another version of this key")).toBeVisible();
  await expect(total).toHaveText("2");
});

test(
  "the marking follows another tab, and feedback says what its student was asked",
  RELEASE,
  async ({ page, site }) => {
    const { key, first } = await setAndAnswer(page, site, { id: "s1" });
    await site.load("./#mark");
    await site.button("example.md").click();
    const other = await page.context().newPage();
    await other.goto("./#mark");
    await other.getByText("Proofs, from example.md").waitFor();
    await dropOn(other, { name: "s1.json", buffer: await handInOf(first, "s1", 1) });
    await site.kept("marking", { files: [{ path: "s1.json" }] });
    await site.drop({ name: "s2.json", buffer: await handInOf(first, "s2", 2) });
    const totals = page.locator(".by-student tbody td:last-child");
    await expect(totals).toHaveText(["2", "2"]);

    await site.button("s1").click();
    await page.getByLabel("Override the points").first().pressSequentially("15");
    await expect(totals).toHaveText(["2", "2"]);

    // The open paper stays its student's when another tab adds one before it, and a damaged file stays listed.
    await dropOn(other, { name: "cut.json", buffer: (await handInOf(first, "s3", 1)).subarray(0, 90) });
    await other.getByText("1 file set aside").waitFor();
    await dropOn(other, { name: "s0.json", buffer: await handInOf(first, "s0", 1) });
    await site.kept("marking", { files: [{}, {}, { path: "cut.json" }, { path: "s0.json" }] });
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await expect(totals).toHaveCount(3);
    await expect(page.locator("#whose-work")).toHaveText(/s1/);
    await page.keyboard.press("Escape");
    await expect(page.getByText("1 file set aside")).toBeVisible();
    await site.button("s2").click();
    await page.getByLabel("Override the points").first().fill("1.5");
    await page.keyboard.press("Escape");

    await other.goto("./#teach?file=example.md");
    const corrected = String(key)
      .replace("twice", "thrice")
      .replace("answer: 2 * a", "answer: 3 * a\nslip: 2 * a\nbecause: Treble it.");
    await other.getByRole("textbox", { name: "The lesson’s source" }).fill(corrected);
    await site.kept("lesson:example.md", { source: corrected });
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await site.button("Mark them anyway").click();
    await expect(totals).toHaveText(["0", "0", "?"]);
    await site.button("Mark those answers").click();
    await expect(page.getByText("You gave it 1.5 points before the key was corrected")).toBeVisible();
    await site.button("Drop the override").click();
    await expect(totals).toHaveText(["0", "0", "0"]);
    await page.keyboard.press("Escape");
    const feedback = unzipSync(await saveFrom(page, site, "Save the students’ feedback"));
    expect(strFromU8(feedback["s1.html"])).toMatch(/What is thrice.*your copy asked: What is twice/s);
    await expect(page.locator(".by-question")).toContainText("Treble it.");
    expect(strFromU8(feedback["s1.html"])).not.toContain("Treble it.");
  },
);

test(
  "a chosen folder keeps its whole paths, and a student's erasure takes a hand-in only from their own marking",
  RELEASE,
  async ({ page, site }, info) => {
    const students = classOf(2);
    const ran = `ran:${JSON.stringify(["id\nproofs-1", students[0].id, "zoe", "program", 1, 1])}`;
    await storeRecords(page, { [ran]: { version: 1, outcome: "right" } });
    const { key, first } = await setAndAnswer(page, site, students[0]);
    const assignment = page.url();
    for (const [n, one] of students.entries()) {
      const path = info.outputPath("all", SYSTEMS.worksheet.path(one, "work/a.json"));
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, await handInOf(first, n ? "mistyped" : one.id, 1));
    }
    await site.load("./#mark");
    await page.getByText("1. The assignment").waitFor();
    await site.drop({ name: "key.md", buffer: key });
    await site.drop({ name: "list.csv", buffer: Buffer.from(SYSTEMS.worksheet.list(students)) });
    await page.getByLabel("Choose a folder").setInputFiles(info.outputPath("all"));
    await expect(page.locator(".by-student tbody tr")).toHaveText([/Zoë/, /Ade/]);
    await site.kept("marking", { files: [{}, {}] });

    const erase = async () => {
      await site.button("Finish and erase").click();
      await site.button("Erase my work").click();
      await page.getByText("Your work has been erased").waitFor();
      await page.goto("./#mark");
    };
    await page.goto(assignment);
    await erase();
    await expect(page.locator(".by-student tbody tr")).toHaveText([/Zoë/, /Ade/]);
    await site.kept(ran, { outcome: "right" });

    await site.button("Clear").click();
    await site.drop({ name: "mine.json", buffer: Buffer.from(JSON.stringify(first)) });
    await site.kept("marking", { files: [{ path: "mine.json" }] });
    await page.goto(assignment);
    await page.getByLabel("Student id").fill(students[0].id);
    await site.button("Begin").click();
    await erase();
    await expect(page.getByText("Drop them as they came")).toBeVisible();
    await expect(site.button("Bring them back")).toHaveCount(0);
    await site.kept(ran, undefined);
  },
);

test("a mark that full storage has refused outlasts a return to the tab", RELEASE, async ({ page, site }) => {
  await storeRecords(page, fixtureJson("version-1/marking.json"));
  await site.load("./#mark");
  await site.button("04101").click();
  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await page.getByLabel("Override the points").first().fill("0.25");
  await page.keyboard.press("Escape");
  await expect(page.getByText("not keeping your marking")).toBeVisible();
  await site.drop({ name: "notes.txt", buffer: Buffer.from("No hand-in") });
  await expect(page.getByText("1 file set aside")).toBeVisible();
  await expect(page.locator(".by-student tbody td:last-child")).toHaveText(["4", "0.25"]);

  // Once there is room again, the next change to that answer stores all of it.
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = window.put;
  });
  await site.drop({ name: "more.txt", buffer: Buffer.from("No hand-in") });
  await expect(page.getByText("2 files set aside")).toBeVisible();
  await expect(page.getByText("not keeping your marking")).toBeVisible();
  await site.button("04101").click();
  await page.getByLabel("Comment for the student").first().fill("Halved.");
  await page.keyboard.press("Escape");
  await expect(page.getByText("not keeping your marking")).toHaveCount(0);
  await page.reload();
  await expect(page.locator(".by-student tbody td:last-child")).toHaveText(["4", "0.25"]);
});

test("the editor and the marking page say when the browser keeps nothing", RELEASE, async ({ page, site }) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await page.goto("./#teach?example");
  await page.getByRole("textbox", { name: "The lesson’s source" }).fill(WRITTEN);
  await expect(page.locator(".editor-bar")).toContainText("not keeping it");
  await page.goto("./#mark");
  await site.button("example.md").click();
  await expect(page.getByText("not keeping your marking")).toBeVisible();
  await expect(page.getByText("It keeps your marking")).toHaveCount(0);
});

test("marking that was kept in version 1 opens whole, and is erased for every tab", async ({ page, site }) => {
  await storeRecords(page, fixtureJson("version-1/marking.json"));
  await site.load("./#mark");
  await expect(page.locator(".by-student tbody td:last-child")).toHaveText(["4", "1"]);
  await expect(page.locator(".missing li")).toHaveCount(1);
  await site.button("04100").click();
  await expect(page.getByLabel("Comment for the student").last()).toHaveValue("Add them too.");

  const other = await page.context().newPage();
  await other.goto("./#mark");
  for (const name of ["Erase the marking", "Erase it all"]) await buttonIn(other, name).click();
  await expect(other.locator(".erase")).toHaveCount(0);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(page.locator(".by-student")).toHaveCount(0);
});
