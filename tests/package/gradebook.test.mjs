// Written answers, the lecturer's judgement, the class list and the gradebook's file.
import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "../../scripts/lib/site-modules.mjs";
import { classOf, SYSTEMS, WRITTEN } from "../classes.mjs";

await site.init();
const core = async (name, ...args) => site.toyCalls[name](...args);
const using = (work) => work(core);
const read = (source) => site.readLesson(source, site.library);
const students = classOf(6);

async function handIn(path, id, { name = "", proof = "A proof", saved = "2026-03-02T10:00:00Z" } = {}) {
  const questions = read(WRITTEN).blocks.filter(({ kind }) => kind === "question");
  const [double, written] = await Promise.all(questions.map((question) => site.deal(question, id, core)));
  const answers = [
    { question: "double", asked: double.asked, answer: String(2 * double.asked.match(/\d/)[0]) },
    { question: "proof", asked: written.asked, answer: proof },
  ];
  const work = { student: { id, name }, saved, answers, assignment: { title: "Proofs", source: WRITTEN } };
  return { file: new File([await site.writeHandIn(work, using)], path) };
}

async function markerOf(list, ...files) {
  const marker = new site.Marker(using);
  await marker.setKey("key.md", WRITTEN);
  await marker.setClassList(list && site.readClassList("list.csv", list));
  await marker.add(await Promise.all(files));
  return marker;
}

const [FIRST, SECOND] = read(WRITTEN)
  .blocks.at(-1)
  .marking.rubric.map(({ text }) => text);
const ticks = (first, second) => ({ ticks: { [FIRST]: first, [SECOND]: second } });
const totals = ({ register }) => register.papers.map(site.totalOf);
const exported = ({ classList, key, register }) =>
  site.gradebookOf(classList, key, register.papers).trim().split("\r\n");

test("a rubric must add up, and reaches no student, nor do a speaker's notes", async () => {
  assert.match(read(WRITTEN.replace("worth: 2", "worth: 1")).mistakes[0].message, /worth 2 in all, and not 3/);
  const copy = await site.studentCopy(`${WRITTEN}\n\`\`\`slide\ntitle: End\nnotes: A secret note.\n\`\`\`\n`, core);
  assert.doesNotMatch(copy, /secret|multiplies|fractions/);
  assert.deepEqual([read(copy).mistakes, read(copy).blocks[1].marking], [[], { type: "written", rubric: [] }]);
});

test("a written answer is text and TeX, and nothing of it is lost", () => {
  const pieces = site.piecesOf("<b>a_1 * b_2</b> costs $5, $x^2$ and $\\oops$ [x](javascript:1)");
  assert.deepEqual(
    pieces.map(({ text, html, problem }) => (html ? "tex" : problem ? `bad ${text}` : text)),
    ["<b>a_1 * b_2</b> costs $5, ", "tex", " and ", "bad $\\oops$", " [x](javascript:1)"],
  );
  assert.match(site.piecesOf("$5% of q$")[1].html.replace(/<annotation.*annotation>/s, ""), />%<.*>q</s);
  assert.deepEqual(
    site.piecesOf("\\(a\\), $ b $, \\[c \\\\[1em] d\\] for $ 5 or $ 6").map(({ text, isDisplay }) => text ?? isDisplay),
    ["", false, ", ", false, ", ", true, " for $ 5 or $ 6"],
  );
  for (const stray of ["Let $ x = 1$ and $y$ so that $z$.", "Take $x $ and $y$ so that $z$."])
    assert.ok(
      site.piecesOf(stray).some(({ text }) => text === " so that "),
      stray,
    );
  assert.equal(site.piecesOf("A pays 5 $ and B pays 6 $ each").length, 1);
  const long = site.piecesOf("$\\frac12$ ".repeat(20_000));
  assert.ok(long.reduce((sum, { html = "" }) => sum + html.length, 0) < 2e6);
});

test("a judgement counts only for the answer and the rubric that it was given to", async () => {
  const marker = await markerOf(undefined, handIn("a.json", "a"), handIn("b.json", "b", { proof: " " }));
  assert.deepEqual(totals(marker), [undefined, 2]);
  const [double, proof] = marker.register.papers[0].marks;
  marker.judge(proof, ticks(true, false));
  marker.judge(double, { points: 0.5 });
  assert.deepEqual(totals(marker), [2.5, 2]);
  await marker.add([await handIn("same.json", "a", { saved: "2026-03-03T10:00:00Z" })]);
  assert.deepEqual(totals(marker), [2.5, 2]);
  await marker.setKey("key.md", WRITTEN.replace("It adds", "It subtracts"));
  assert.deepEqual(totals(marker), [undefined, 2]);
  await marker.setKey("key.md", WRITTEN);
  await marker.add([await handIn("new.json", "a", { proof: "Another", saved: "2026-03-04T10:00:00Z" })]);
  assert.deepEqual(totals(marker), [undefined, 2]);
});

test("a class list is read the same, however it has been saved", () => {
  const people = (text) =>
    site.readClassList("list.csv", text).people.map(({ name, ids, submitter }) => [name, ids, submitter]);
  for (const { list } of Object.values(SYSTEMS)) {
    const clean = list(students);
    assert.equal(people(clean).length, 6);
    const separated = (mark) => clean.replace(/"[^"]*"|,/g, (found) => (found === "," ? mark : found));
    for (const saved of [
      `\uFEFF${clean}`,
      clean.replaceAll("\n", "\r\n"),
      clean.replace("\n", "\r\n").replace(/\n$/, "\r\n"),
      clean.replace(/,(70\d),/g, ",$1.0,"),
      separated(";"),
      separated("\t"),
      `${clean},,,\n\n`,
    ])
      assert.deepEqual(people(saved), people(clean));
  }
});

test("a file that is no class list is refused with its cause", async () => {
  const list = SYSTEMS.canvas.list(students);
  assert.throws(() => site.readClassList("a.csv", "Name,Mark\nAde,3\n"), /no class list that we know/);
  assert.throws(() => site.readClassList("a.csv", list.split("\n")[0]), /has no students/);
  assert.throws(() => site.readClassList("a.csv", `${list}"Open,1`), /stray quotation mark in row 9/);
  await assert.rejects(site.textOfList(new File([Buffer.from(list, "latin1")], "a.csv")), /not saved as UTF-8/);
});

for (const [system, { list, path }] of Object.entries(SYSTEMS))
  test(`in the ${system} layout, a hand-in is its submitter's, whatever it is called and whoever it says it is`, async () => {
    const [one, two, three] = students;
    const marker = await markerOf(
      list(students),
      handIn(path(one, "work.json"), one.id, { proof: "" }),
      handIn(path(two, path(three, "work.json").replace("/", "_")), one.id, { proof: "" }),
      handIn("by-email.json", three.email, { proof: "" }),
      handIn(path({ first: "No", last: "Body", number: 9 }, "work.json"), students[3].id, { proof: "" }),
    );
    const owners = marker.register.papers.map((paper) => site.personOf(marker.classList, paper));
    assert.deepEqual(
      owners.map((person) => person?.ids[0]),
      [one.id, two.id, undefined, three.id],
    );
    assert.ok(
      site.disagrees(marker.classList, owners[1], marker.register.papers[1]) &&
        !site.disagrees(marker.classList, owners[3], marker.register.papers[3]),
    );
    // The same answer under the same id is still judged apart.
    marker.judge(marker.register.papers[1].marks[0], { points: 0 });
    assert.deepEqual(totals(marker), [2, 0, 2, 2]);
    assert.equal(exported(marker).length, system === "canvas" ? 5 : 4);
  });

test("each system gets its own form, on its own scale, without those who have no total", async () => {
  const filesFor = async (system, list = SYSTEMS[system].list(students)) => {
    const marker = await markerOf(
      list,
      ...students.slice(0, 2).map((one) => handIn(SYSTEMS[system].path(one, "a.json"), one.id)),
    );
    marker.judge(marker.register.papers[0].marks[1], { ...ticks(true, false), comment: "x < y" });
    return exported(marker);
  };
  const [head, zoe] = ["Student,ID,SIS User ID,SIS Login ID,Section", '"O’Neil, Zoë",700,04100,u0@example.edu,A'];
  assert.deepEqual(await filesFor("canvas"), [`${head},Proofs`, "Points Possible,,,,,5", `${zoe},4`]);
  assert.deepEqual(await filesFor("canvas", SYSTEMS.canvas.list(students, "Proofs (88)")), [
    `${head},Proofs (88)`,
    "Points Possible,,,,,10",
    `${zoe},8`,
  ]);
  for (const [written, points, mark] of [
    ['"12,5"', 12.5, 10],
    ['"1,000.00"', 1000, 800],
  ]) {
    const rows = await filesFor("canvas", SYSTEMS.canvas.list(students, "Proofs (88)").replace("10.00", written));
    assert.deepEqual(rows.slice(1), [`Points Possible,,,,,${points}`, `${zoe},${mark}`]);
  }
  assert.deepEqual((await filesFor("worksheet")).slice(1), [
    "Participant 700,Zoë O’Neil,04100,u0@example.edu,Submitted for grading,80,100.00,Yes,-,-,<p>2. x &lt; y</p>",
  ]);
  assert.deepEqual(await filesFor("moodle"), ["Email address,ID number,Proofs (out of 5)", "u0@example.edu,04100,4"]);
  assert.match(
    (await filesFor("canvas", SYSTEMS.canvas.list(students).replace("O’Neil, Zoë", "=1+1")))[2],
    /^"'=1\+1"/,
  );
});

test("the name of the lecturer's own zip is nobody's", () => {
  assert.equal(site.submitterIn("hw_2026_10_all.zip/doe_12_345_work.zip/roe_13_346_a.json").id, "12");
  assert.equal(site.submitterIn("hw_2026_10_all/a.json"), undefined);
  assert.equal(site.submitterIn("hw_2026_10_all.zip/doe_2025_345_a.json", () => true).id, "2025");
});

test("a student's own zip or folder is theirs, and a dated folder of the lecturer's is nobody's", async () => {
  const [{ list, path }, [, one, two]] = [SYSTEMS.canvas, students];
  for (const folder of ["", "downloads/handins_2027_01_15/"])
    for (const own of ["work.zip/a.json", "work/inner/a.json"]) {
      const marker = await markerOf(
        list(students),
        handIn(folder + path(one, "a.json"), one.id, { proof: "" }),
        handIn(folder + path(two, own), one.id, { saved: "2026-03-03T10:00:00Z" }),
      );
      assert.deepEqual(
        marker.register.papers.map(({ owner }) => owner.id),
        [one.id, two.id],
      );
      assert.deepEqual(totals(marker), [2, undefined]);
    }
  const dated = students.map(({ id }) => handIn(`all.zip/handins_2027_01_15/${id}.json`, id, { proof: "" }));
  assert.equal(exported(await markerOf(list(students), ...dated)).length, 2 + students.length);
});

test("names that only look like one submitter's pass no mark or comment between two ids", async () => {
  for (const list of [undefined, SYSTEMS.canvas.list(students)]) {
    const marker = await markerOf(list, ...["a", "b"].map((id, n) => handIn(`hw_1_100${n}_x.json`, id)));
    marker.judge(marker.register.papers[0].marks[1], { points: 3 });
    await marker.update(() => {});
    assert.deepEqual(totals(marker), [5, undefined]);
  }
});

test("the plain file of marks names the submitter, where the typed id is another's", async () => {
  const [{ list, path }, [one, two]] = [SYSTEMS.canvas, students];
  const marker = await markerOf(list(students), handIn(path(two, "a.json"), one.id, { proof: "" }));
  assert.match(await site.marksAsCsv(marker.register.papers, core), /04101.*O’Neil, Ade/);
});

test("a list that has lost its ids, or their zeros, never puts another id in place of the typed one", async () => {
  const [{ list, path }, [one]] = [SYSTEMS.moodle, students];
  assert.throws(() => site.readClassList("a.csv", list(students).replace("04101", "2.02312E+16")), /has rounded/);
  for (const [damaged, lacksZeros] of [
    [list(students).replaceAll(",041", ",41"), true],
    [list(students).replace(/,041\d+/g, ","), false],
  ]) {
    const { classList, register } = await markerOf(damaged, handIn(path(one, "a.json"), one.id));
    const [[person], [paper]] = [classList.people, register.papers];
    assert.deepEqual(paper.owner, { id: "04100", name: "Zoë O’Neil" });
    assert.deepEqual([site.disagrees(classList, person, paper), site.lacksZeros(person, one.id)], [false, lacksZeros]);
  }
});

test("a key whose only question cannot be read is not handed out", async () => {
  const source = WRITTEN.replaceAll("points:", "point:");
  await assert.rejects(site.copyToHandOut(source, core), /Mend line 9/);
});

test("a comment in Markdown reaches no student, and a link's definition does", async () => {
  const notes =
    "[//]: # (A secret,\n  on two lines.)\n\nSee [the book].\n\n[The book]: https://example.org/\n[todo]: <> 'secret'\n";
  const copy = await site.copyToHandOut(`${WRITTEN}\n${notes}`, core);
  assert.doesNotMatch(copy, /secret|two lines/);
  assert.match(read(copy).blocks.at(-1).html, /href="https:..example.org/);
});

const idsOf = ({ register }) => register.papers.map(({ person }) => person?.ids[0]);

test("a loose file with a classmate's id is not theirs, and displaces nothing that they submitted", async () => {
  const [{ list, path }, [one]] = [SYSTEMS.canvas, students];
  for (const [name, id] of [["Ade O’Neil"], ["Bob"], ["zoe", one.id], ["", one.id]])
    assert.deepEqual(idsOf(await markerOf(list(students), handIn("a.json", one.id, { name }))), [id], name);
  const marker = await markerOf(
    list(students),
    handIn(path(one, "a.json"), one.id, { proof: "" }),
    handIn("loose.json", one.id, { saved: "2026-03-03T10:00:00Z" }),
  );
  assert.deepEqual(totals(marker), [2]);
  assert.match(marker.register.setAside[0].reason, /did not come through the course’s site/);
});

test("two of Moodle's participants with one name are not one student", async () => {
  const [{ list, path }, [one]] = [SYSTEMS.moodle, students];
  const marker = await markerOf(
    list(students),
    handIn(path(one, "a.json"), one.id),
    handIn(path({ ...one, number: 999 }, "a.json"), "late", { saved: "2026-03-03T10:00:00Z" }),
  );
  assert.deepEqual([idsOf(marker), marker.register.setAside], [[one.id, undefined], []]);
});
