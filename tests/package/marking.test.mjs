// Marking without Python: which key is used, which paper counts, and what the lecturer is told.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { site } from "../../scripts/lib/site-modules.mjs";
import { handInFile, student } from "../site/students.mjs";

await site.init();
// Each key is checked in every variant, and most keys here differ in a word.
const solved = new Map();
async function core(name, ...args) {
  const call = JSON.stringify([name, args]);
  if (!solved.has(call)) solved.set(call, site.toyCalls[name](...args));
  return solved.get(call);
}

const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url), "utf8");
const found = (files) => files.map(({ name, buffer }) => ({ file: new File([buffer], name) }));
const lessonOf = (text) => `---\nid: a\ntitle: A test\n---\n\`\`\`question\nid: q\npoints: 1\n${text}\n\`\`\`\n`;
// With three pictures, there are fewer variants to work out.
const [PRACTICE, , OTHER] = site.assignments.map(({ source }) => ({
  source: source.replace(/^(vary: picture =(?: \S+){3}).*/gm, "$1"),
}));

async function markerOf(source, ...files) {
  const marker = new site.Marker((use) => use(core));
  await marker.setKey("key.md", source);
  await marker.add(found(files));
  return marker;
}

const pointsIn = ({ register }) => register.papers.map(({ marks }) => marks.slice(0, 6).map(site.earnedBy));
const pathsIn = ({ register }) => register.papers.map(({ path }) => path);
const changesIn = ({ register }) => register.changes.map(({ change, papers }) => `${papers.length}: ${change.about}`);
const reasonsIn = ({ register }) => register.setAside.map(({ reason }) => reason).join("\n");

async function classOf(source, size = 12) {
  const students = await Promise.all(Array.from({ length: size }, (_, n) => student(site, { source }, n)));
  return {
    files: students.map(({ fields }, n) => handInFile(`${n}.json`, fields)),
    points: students.map(({ points }) => points.slice(0, 6)),
  };
}

function edited(source, ...pairs) {
  for (const [before] of pairs) assert.notEqual(source.replace(before, ""), source, String(before));
  return pairs.reduce((text, pair) => text.replace(...pair), source);
}

test("a hand-in on each released assignment is marked by that, and never by the practice that replaced it", async () => {
  const wanted = [
    [0, 2, 2, 0, 1, 0],
    [0, 2, 2, 0, 2, 0],
  ];
  for (const [index, { id, title, source, track }] of site.releasedAssignments.entries()) {
    const file = { name: "a.json", buffer: fixture(`version-1/${id}.json`) };
    assert.equal(JSON.parse(file.buffer).assignment.source, source);
    const marker = await markerOf(site.assignments.find((one) => one.track === track).source, file);
    assert.deepEqual([marker.register.papers, marker.register.unmarked], [[], 1]);
    const offers = site.offersFor(marker.files, []).filter(({ handIns }) => handIns > 0);
    assert.deepEqual(
      offers.map(({ name }) => name),
      [title],
    );
    await marker.setKey(title, offers[0].source);
    assert.deepEqual(pointsIn(marker), [wanted[index]]);

    // The student opens it today, and saves it again.
    const again = await site.writeHandIn(marker.files[0].handIn, (use) => use(core));
    assert.deepEqual(pointsIn(await markerOf(source, { name: "b.json", buffer: again })), [wanted[index]]);
  }
});

test("the key, the student's copy and the hand-in of version 2 still fit together", async () => {
  const [key, copy, buffer] = ["key.md", "student-copy.md", "hand-in.json"].map((name) => fixture(`version-2/${name}`));
  const [{ marks }] = (await markerOf(key, { name: "a.json", buffer })).register.papers;
  assert.deepEqual(
    marks.map(({ outcome }) => outcome),
    ["right", "wrong", "unrun"],
  );
  for (const [index, question] of site.readLesson(copy, site.library).blocks.entries())
    assert.equal((await site.deal(question, "X 2041", core)).asked, marks[index].given.asked);
  await assert.rejects(markerOf(copy), /is the students’ copy/);
  const kept = { name: "kept.md", source: key, identity: site.readLesson(key, site.library).identity };
  assert.equal(site.keyFor({ name: "copy.md", source: copy }, [kept]), kept);
});

test("correcting the key keeps what the programs did, unless their task changes", async () => {
  const key = fixture("version-2/key.md");
  const marker = await markerOf(key, { name: "a.json", buffer: fixture("version-2/hand-in.json") });
  await marker.runPrograms(async ([{ marks }]) => Object.assign(marks[2], { outcome: "right" }));
  await marker.setKey("key.md", edited(key, ["points: 2", "points: 7"]));
  assert.deepEqual(pointsIn(marker), [[1.5, 0, 7]]);
  await marker.setKey("key.md", edited(key, ["task: responsibilities", "task: m_step"]));
  assert.match(reasonsIn(marker), /question 3 had other numbers or another task/);
  assert.equal(marker.register.setAside[0].paper.marks[2].outcome, "unrun");
});

test("an edited assignment is not marked against ours of the same title, and its further answers are not dropped", async () => {
  const [{ source }] = site.releasedAssignments;
  const extra = "```question\nid: extra\npoints: 1\nask: Is it?\nright: Yes\nwrong: No\n```\n";
  for (const [mine, wanted] of [
    [edited(source, ["points: 2", "points: 5"]), [/^3: .*another assignment with this title/]],
    [site.withNewId(source), [/^3: .*another assignment with this title/]],
    [`${source}\n${extra}`, [/another assignment/, /^3: This key lacks “extra”/]],
  ]) {
    const { files, points } = await classOf(mine, 3);
    const marker = await markerOf(source, ...files);
    assert.deepEqual([marker.register.papers, changesIn(marker).length], [[], wanted.length]);
    for (const [index, change] of changesIn(marker).entries()) assert.match(change, wanted[index]);
    assert.ok(site.offersFor(marker.files, []).every(({ handIns }) => handIns === 0));
    await marker.setKey("mine.md", mine);
    assert.deepEqual(pointsIn(marker), points);
  }
});

test("a mended typo is accepted once for a whole class, and other numbers never are", async () => {
  const { files, points } = await classOf(PRACTICE.source);
  const mended = edited(
    PRACTICE.source,
    [/title: .*/, "title: Mended"],
    ["A sampler obeys", "A chain obeys"],
    ["move back?", "move back, to 3 places?"],
    ["a new random order", "a fresh random order"],
  );
  const marker = await markerOf(mended, ...files);
  assert.deepEqual(changesIn(marker), ["12: Question 4 has been reworded.", "12: Question 6 has been reworded."]);
  assert.equal(marker.register.unmarked, 12);
  for (const { change } of marker.register.changes) await marker.accept(change);
  assert.deepEqual([pointsIn(marker), marker.register.unmarked], [points, 0]);

  await marker.setKey("key.md", edited(mended, [/vary: leave = .*/, "vary: leave = 0.11 0.21 0.31"]));
  assert.deepEqual([marker.register.papers, marker.register.changes], [[], []]);
  assert.equal(reasonsIn(marker).match(/out of date: question 5/g).length, 12);
  await marker.choose(marker.register.setAside[0].paper);
  assert.deepEqual(pathsIn(marker), ["0.json"]);
});

test("the words that are shown as changed are the ones that were edited", () => {
  const own = (one, other) =>
    site
      .compared(one, other)
      .map(({ word, isOwn }) => (isOwn ? `[${word}]` : word))
      .join("");
  const [before, after] = [
    "Coin A has −0.5. A round is A’s, not B’s.",
    "Coin A has 0.5. One round is A’s and not B’s.",
  ];
  assert.equal(own(before, after), "Coin A has [−0.5]. [A] round is A’s[,] not B’s.");
  assert.equal(own(after, before), "Coin A has [0.5]. [One] round is A’s [and] not B’s.");
});

test("reordering the options changes no mark, in either version", async () => {
  for (const { source } of [PRACTICE, site.releasedAssignments[0]]) {
    const { files, points } = await classOf(source);
    assert.equal(new Set(points.map((own) => own[5])).size, 2);
    const marker = await markerOf(edited(source, [/^(right: .*\n)((?:wrong: .*\n)+)/m, "$2$1"]), ...files);
    assert.deepEqual(pointsIn(marker), points);
  }
});

test("a student who works from the numbers that they are shown is right", async () => {
  const source = lessonOf(
    "vary: a = 1128.35 2.00049 0.1+0.2 1000/3\nask: Double {{ a }}.\nanswer: 2 * a\nwithin: 0.0001\nsolution: {{ 2 * a }}",
  );
  const [question] = site.readLesson(source, site.library).blocks;
  const seen = new Set();
  for (let n = 0; n < 30; n++) {
    const { asked, readings } = await site.deal(question, `s${n}`, core);
    seen.add(asked);
    for (const answer of [String(2 * asked.match(/[\d.]*\d/)[0]), question.solution.text(readings)]) {
      const answers = [{ question: "q", asked, answer }];
      const handIn = { student: { id: `s${n}`, name: "" }, answers, assignment: { id: "a" } };
      assert.equal(
        (await site.paperOf({ path: "a.json", handIn }, [question], core)).marks[0].outcome,
        "right",
        `${asked} ${answer}`,
      );
    }
  }
  assert.deepEqual(
    [...seen].sort(),
    ["0.3", "1128.35", "2.00049", "333.3333333"].map((a) => `Double ${a}.`),
  );
});

test("a hand-in that was shown rounded values waits until the lecturer has seen that", async () => {
  const source = lessonOf("set: a=1/3\nask: Treble {{ a }}.\nanswer: 3 * a").replace("id: a\n", "");
  const answers = [{ question: "q", asked: "Treble 0.3333.", answer: "0.9999" }];
  const fields = { student: { id: "s", name: "" }, answers, assignment: { title: "A test", source } };
  const marker = await markerOf(source, handInFile("a.json", fields));
  assert.match(changesIn(marker).join(), /^1: Question 1 was shown with rounded values/);
  await marker.accept(marker.register.changes[0].change);
  assert.deepEqual(pointsIn(marker), [[1]]);
});

test("a key that is not a number is refused with its line, and the marks stay", async () => {
  const { files, points } = await classOf(PRACTICE.source, 3);
  const marker = await markerOf(PRACTICE.source, ...files);
  for (const answer of ["ln(-a)", "1 / (a - 2)", "fixed(a, 2)", '"two"', "1..a"]) {
    const key = lessonOf(`vary: a = 1 2\nask: {{ a }}\nanswer: ${answer}`);
    await assert.rejects(marker.setKey("bad.md", key), /“bad.md” cannot be used to mark. Line 10: With a=/);
  }
  assert.deepEqual(pointsIn(marker), points);
});

test("no file among the hand-ins replaces the key, and one that cannot be marked costs no other", async () => {
  const { files, points } = await classOf(PRACTICE.source, 3);
  const forged = { name: "mine.md", buffer: edited(PRACTICE.source, ["answer: marginal[1]", "answer: 0"]) };
  const marker = await markerOf(PRACTICE.source, forged, ...files);
  await marker.add(found([forged]));
  assert.deepEqual([marker.key.name, pointsIn(marker)], ["key.md", points]);
  assert.deepEqual(
    marker.unread.map(({ path, lesson }) => [path, lesson.name]),
    [["mine.md", "mine.md"]],
  );

  // Only a wrong answer makes the marker work this slip out.
  const source = lessonOf('ask: One?\nanswer: 1\nslip: "none"\nbecause: No.');
  const fileOf = (id, answer) =>
    handInFile(`${id}.json`, {
      student: { id, name: "" },
      answers: [{ question: "q", asked: "One?", answer }],
      assignment: { id: "a", title: "A test", source },
    });
  const other = await markerOf(source, fileOf("a", "1"), fileOf("b", "2"));
  assert.deepEqual(pathsIn(other), ["a.json"]);
  assert.match(other.unread[0].problem, /could not be marked/);
});

test("two people with one id are both named, and neither counts until one is chosen", async () => {
  const as = async (file, name, saved) =>
    handInFile(file, { ...(await student(site, PRACTICE, 1, { name })).fields, saved });
  const same = [await as("a.json", "Zoë Seven", "2026-03-01"), await as("b.json", "SEVEN, Zoe", "2026-03-02")];
  const marker = await markerOf(PRACTICE.source, ...same);
  assert.deepEqual(pathsIn(marker), ["b.json"]);
  await marker.add(found([await as("c.json", "Grace Nine", "2026-03-03")]));
  assert.deepEqual([pathsIn(marker), marker.register.unmarked], [[], 1]);
  assert.equal(reasonsIn(marker).match(/different names: “Zoë Seven” and “Grace Nine”.*None counts/g).length, 3);
  await marker.choose(marker.register.setAside[1].paper);
  assert.deepEqual(pathsIn(marker), ["b.json"]);
  assert.match(reasonsIn(marker), /This file has “Grace Nine”. “b.json” is marked instead/);
});

test("the latest hand-in counts, another can be chosen, and nothing in a file sets a score", async () => {
  const [assignment] = site.releasedAssignments;
  const first = await student(site, assignment, 1, { id: "=A1", name: '@x,"y"' });
  const forged = first.fields.answers.map((answer) => ({ ...answer, points: 9, outcome: "right" }));
  const marker = await markerOf(
    assignment.source,
    handInFile("late.json", { ...first.fields, answers: forged, total: 18, saved: "2026-03-03T10:00:00Z" }),
    handInFile("early.json", { ...first.fields, student: { id: "=a1", name: "" } }),
    handInFile("other.json", (await student(site, OTHER, 3)).fields),
  );
  assert.match(reasonsIn(marker), /duplicate.*“late.json” is marked.*\n.*another assignment/);
  const [, row] = (await site.marksAsCsv(marker.register.papers, core)).split("\r\n");
  assert.ok(row.startsWith(`"'=A1","'@x,""y""",${first.points.slice(0, 6)},`) && row.endsWith(","), row);
  await marker.choose(marker.register.setAside[0].paper);
  assert.deepEqual(pathsIn(marker), ["early.json"]);
});

/** A hand-in for the one question of a lesson. `answerTo` is given the text that its student is asked. */
async function answering(source, id, answerTo, saved = "2026-03-01") {
  const { asked } = await site.deal(site.readLesson(source, site.library).blocks[0], id, core);
  const answers = [{ question: "q", asked, answer: String(answerTo(asked)) }];
  const assignment = { id: "a", title: "A test", source };
  return handInFile(`${id} ${saved}.json`, { student: { id, name: "" }, saved, answers, assignment });
}

test("a choice whose option cannot be followed waits for the lecturer, and is never taken for wrong", async () => {
  const source = lessonOf("ask: Which?\nright: It lowers the sum.\nwrong: It raises the sum.\nwrong: It stops.");
  const files = await Promise.all([answering(source, "a", () => 0), answering(source, "b", () => 2)]);
  const marker = await markerOf(source.replaceAll("the sum", "the total"), ...files);
  assert.deepEqual(changesIn(marker), ["2: Question 1 has been reworded."]);
  await marker.accept(marker.register.changes[0].change);
  assert.deepEqual(pointsIn(marker), [[undefined], [0]]);
  marker.judge(marker.register.papers[0].marks[0], { points: 1 });
  assert.deepEqual(pointsIn(marker), [[1], [0]]);
});

test("other numbers are no rewording, even if the prose holds the new value", async () => {
  const keyWith = (a) => lessonOf(`vary: a = ${a}\nask: Add 2 and {{ a }}.\nanswer: a + 2`);
  const marker = await markerOf(keyWith(2), await answering(keyWith(3), "a", () => 5));
  assert.deepEqual(changesIn(marker), []);
  assert.match(reasonsIn(marker), /question 1 had other numbers/);

  // Marking it anyway is no choice against a hand-in that comes later.
  await marker.choose(marker.register.setAside[0].paper);
  assert.deepEqual(pointsIn(marker), [[0]]);
  await marker.add(found([await answering(keyWith(2), "a", () => 4, "2026-03-02")]));
  assert.deepEqual(pointsIn(marker), [[1]]);
  await marker.choose(marker.register.setAside[0].paper);
  assert.deepEqual(pointsIn(marker), [[0]]);
});

test("an override waits to be given again once the key says something else of its answer", async () => {
  const source = lessonOf("ask: One?\nanswer: 2");
  const marker = await markerOf(source, await answering(source, "a", () => 1), await answering(source, "b", () => 7));
  for (const { marks } of marker.register.papers)
    marker.judge(marks[0], { points: 0.5, basis: site.basisOf(marks[0]) });
  await marker.setKey("key.md", edited(source, ["answer: 2", "answer: 1"]));
  assert.deepEqual(pointsIn(marker), [[undefined], [0.5]]);
  await marker.setKey("key.md", edited(source, ["points: 1", "points: 4"]));
  assert.deepEqual(pointsIn(marker), [[undefined], [undefined]]);
  await marker.setKey("key.md", source);
  assert.deepEqual(pointsIn(marker), [[0.5], [0.5]]);
});

test("a damaged file is no longer listed once it has been given whole", async () => {
  const source = lessonOf("ask: One?\nanswer: 1");
  const whole = await answering(source, "a", () => 1);
  const marker = await markerOf(source, { ...whole, buffer: whole.buffer.subarray(0, 90) });
  assert.equal(marker.unread.length, 1);
  await marker.add(found([whole]));
  assert.deepEqual([marker.unread, pointsIn(marker)], [[], [[1]]]);
});
