// Assignments: their variants, the hand-in file, and marking without Python.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { zipSync } from "fflate";
import { site } from "../../scripts/lib/site-modules.mjs";
import { handInFile, student, workOut } from "../site/students.mjs";

await site.init();
const core = async (name, ...args) => site.toyCalls[name](...args);
const read = (source) => site.readLesson(source, site.library);
const questionsIn = (source) => read(source).blocks.filter(({ kind }) => kind === "question");
const lessonOf = (text) => `---\ntitle: A test\n---\n\`\`\`question\nid: q\npoints: 1\n${text}\n\`\`\`\n`;
const ids = (count) => Array.from({ length: count }, (_, n) => `s${n}`);
const fixture = (name) => readFileSync(new URL(`../fixtures/version-1/${name}`, import.meta.url), "utf8");
const collect = (...files) => site.collect(files.map(({ name, buffer }) => ({ file: new File([buffer], name) })));

test("no variant of a shipped question is degenerate, and its text alone gives its answer", async () => {
  for (const { source } of site.assignments) {
    assert.deepEqual(read(source).mistakes, []);
    for (const question of questionsIn(source).filter(({ marking }) => marking.type === "number")) {
      assert.ok((await site.survey(question, core)).variants >= 30, question.id);
      for (const id of ids(60)) {
        const { asked, readings } = await site.deal(question, id, core);
        assert.ok(
          Math.abs(site.numberOf(question.marking.answer.expression, readings) - workOut(question.id, asked)) < 1e-5,
          asked,
        );
      }
    }
  }
});

test("ids in sequence get variants evenly, and ruling one out moves nobody else", async () => {
  const text = "vary: a = 1 2 3 4\nvary: b = 10 20 30\nask: {{ a }} + {{ b }}\nanswer: a + b";
  const dealt = (text, students) =>
    Promise.all(students.map(async (id) => (await site.deal(questionsIn(lessonOf(text))[0], id, core)).asked));
  const all = await dealt(text, ids(600));
  const counts = [...new Set(all)].map((asked) => all.filter((other) => other === asked).length);
  assert.equal(counts.length, 12);
  // 31.3 is the 99.9th percentile of χ² with 11 degrees of freedom.
  assert.ok(counts.reduce((sum, count) => sum + (count - 50) ** 2 / 50, 0) < 31.3, String(counts));
  for (const [index, asked] of (await dealt(`${text}\nrequire: a + b != 23`, ids(200))).entries())
    assert.equal(asked === all[index], all[index] !== "3 + 20");
  assert.equal(new Set(await dealt(text, ["AB 123", " ab123", "ＡＢ１２３", "ab123\u200e"])).size, 1);
});

test("each kind of mistake in a question is reported with its line", async () => {
  const sum = "ask: {{ a }}\nanswer: a";
  for (const [text, line, message] of [
    [`vary: a\n${sum}`, 7, /Write “vary: name/],
    [`vary: a = 1 2\nvary: a = 3\n${sum}`, 8, /has a value already/],
    [`vary: a = 1 x\n${sum}`, 7, /“x” has no value/],
    [`${[..."abcd"].map((name) => `vary: ${name} = 1 2 3 4 5 6\n`).join("")}${sum}`, 10, /1,000 combinations/],
    [`uses: coins\nvary: a = 0.5 2\n${sum}`, 8, /a must be a number from 0.01/],
    [`uses: coins\nvary: mu = 1 2\n${sum}`, 8, /one of the figure’s readings/],
    [`uses: run\n${sum}`, 7, /no figure “run”/],
    [sum, 7, /no “a” here/],
    [`vary: a = 1 2\nrequire: a > 2\n${sum}`, 8, /No combination/],
    ["vary: a = 0 1\nask: {{ a }}\nanswer: 1 / a", 9, /With a=0: This comes to Infinity/],
    [`vary: a = 1 2\n${sum}\nslip: a * a\nbecause: No.`, 10, /With a=1: This slip gives the right answer/],
    ["vary: a = 1 2\nask: Guess.\nanswer: a", 4, /read the same/],
    ["vary: a = 1 2 3\nask: {{ a }}\nanswer: min(a, 2)", 9, /right for most/],
  ]) {
    const { mistakes, blocks } = read(lessonOf(text));
    const mistake = mistakes[0] ?? (await site.survey(blocks[0], core).catch((error) => error));
    assert.match(mistake.message, message);
    assert.equal(mistake.line, line, text);
  }
  assert.match(read(lessonOf(sum).replace("points: 1", "points: -1")).mistakes[0].message, /above 0/);
});

test("the hand-in of version 1 is dealt the questions that it answered, however it was saved again", async () => {
  const [json, questions] = [fixture("hand-in.json"), questionsIn(fixture("assignment.md"))];
  for (const text of [json, `\ufeff${json.replaceAll("\n", "\r\n")}`, JSON.stringify(JSON.parse(json))]) {
    const [submission] = await collect({ name: "a.json", buffer: text });
    const { marks } = await site.paperOf(submission, questions, core);
    assert.deepEqual(
      marks.map(({ asked, variant, outcome }) => [asked === variant.asked, outcome]),
      [
        [true, "right"],
        [true, "wrong"],
        [true, "unrun"],
      ],
    );
  }
});

test("a file that cannot be marked is listed with its reason, and costs no other", async () => {
  const { fields } = await student(site, site.assignments[0], 1);
  const good = handInFile("good.json", fields);
  const inner = zipSync({ "good.json": good.buffer });
  const zip = Buffer.from(
    zipSync({
      "a/broken.json": good.buffer,
      "b/mine.zip": inner,
      "__MACOSX/._a": inner,
      "c/": new Uint8Array(),
      "huge.json": new Uint8Array(5e6),
    }),
  );
  zip.fill(255, 43, 60);
  const found = await collect(
    { name: "all.zip", buffer: zip },
    { name: "cut.zip", buffer: zip.subarray(0, 200) },
    { name: "cut.json", buffer: good.buffer.subarray(0, 900) },
    { name: "essay.pdf", buffer: "%PDF" },
    { name: ".DS_Store", buffer: "" },
    handInFile("later.json", { version: 2 }),
    handInFile("nobody.json", { ...fields, student: { id: " ", name: "" } }),
    handInFile("typed.json", { ...fields, answers: [{ question: "a", asked: "", answer: 1 }] }),
  );
  const wanted = {
    "all.zip/a/broken.json": /could not be unpacked/,
    "all.zip/b/mine.zip/good.json": /^s1001$/,
    "all.zip/huge.json": /over 4 MB/,
    "cut.zip": /could not be unpacked/,
    "cut.json": /damaged/,
    "essay.pdf": /not a hand-in/,
    "later.json": /later release/,
    "nobody.json": /damaged/,
    "typed.json": /damaged/,
  };
  assert.deepEqual(
    found.map(({ path }) => path),
    Object.keys(wanted),
  );
  for (const { path, problem, handIn } of found) assert.match(problem ?? handIn.student.id, wanted[path]);
});

test("the latest hand-in counts, an out-of-date one waits to be chosen, and nothing in a file sets a score", async () => {
  const [assignment, other] = site.assignments;
  const edited = { ...assignment, source: assignment.source.replace("What is its chance of", "How likely is") };
  const [first, old] = [
    await student(site, assignment, 1, { id: "=A1", name: '@x,"y"' }),
    await student(site, edited, 2),
  ];
  const forged = first.fields.answers.map((answer) => ({ ...answer, points: 9, outcome: "right" }));
  const found = await collect(
    handInFile("late.json", { ...first.fields, answers: forged, total: 18, saved: "2026-03-03T10:00:00Z" }),
    handInFile("early.json", { ...first.fields, student: { id: "=a1", name: "" } }),
    handInFile("old.json", old.fields),
    handInFile("other.json", (await student(site, other, 3)).fields),
  );
  const papers = await Promise.all(found.map((file) => site.paperOf(file, questionsIn(assignment.source), core)));
  const { papers: counted, setAside } = site.registerOf(papers, assignment.title, []);
  assert.match(
    setAside.map(({ reason }) => reason).join("\n"),
    /duplicate.*“late.json” is marked.*\n.*out of date.*question 4,.*\n.*another assignment/,
  );
  const [, row] = (await site.marksAsCsv(counted, core)).split("\r\n");
  assert.ok(row.startsWith(`"'=A1","'@x,""y""",${first.points.slice(0, 6)},`) && row.endsWith(","), row);
  const chosen = site.registerOf(papers, assignment.title, [found[1].handIn, found[2].handIn]);
  assert.deepEqual(
    chosen.papers.map(({ path }) => path),
    ["early.json", "old.json"],
  );
});
