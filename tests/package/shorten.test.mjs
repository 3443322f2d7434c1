// Shortened names can still be told apart.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./load.mjs";

const { shortened } = await load("www/src/util/shorten.ts");

const BODIES = ["the police", "the courts", "parliament", "political parties", "politicians"];
const questions = BODIES.map((body) => `On the whole, how much do you trust ${body} to do what is right?`);

test("a name keeps the words that set it apart, wherever they are", () => {
  assert.deepEqual(shortened(["Age", "Which region do you live in?", ...questions], 11), [
    "Age",
    "Which regi…",
    "…police to…",
    "…courts to…",
    "…parliamen…",
    "…political…",
    "…politicia…",
  ]);
  const options = questions.flatMap((question) => ["Agree", "Disagree"].map((option) => `${question} = ${option}`));
  for (const [index, label] of shortened(options, 30).entries())
    assert.match(label, new RegExp(`${BODIES[index >> 1].replace("the ", "")}.*${index % 2 ? "Disagree" : "Agree"}$`));
  assert.deepEqual(shortened(["water-project-cost-sharing", "el-salvador-aid"], 11), ["water-proj…", "el-salvado…"]);
});

test("different names get different labels that fit, and equal names the same one", () => {
  let state = 1;
  const pick = (items) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return items[state % items.length];
  };
  const pieces = [
    "On the whole, ",
    "how much ",
    "trust",
    "trusted ",
    "1",
    "10",
    " = ",
    "警察",
    "😀",
    "Donaudampfschifffahrt",
    "",
  ];
  for (let trial = 0; trial < 200; trial++) {
    const name = () => Array.from({ length: pick([1, 3, 5, 9]) }, () => pick(pieces)).join("");
    const [names, longest] = [
      [...new Set(Array.from({ length: pick([1, 2, 10, 60]) }, name))],
      pick([6, 11, 14, 18, 40]),
    ];
    const labels = shortened([...names, names[0]], longest);
    assert.equal(new Set(labels).size, names.length, JSON.stringify([names, labels]));
    assert.equal(labels.at(-1), labels[0]);
    for (const label of labels) assert.ok([...label].length <= longest && label.isWellFormed(), label);
  }
});
