// What a lecturer's prose may hold: the limits on TeX, pictures, links, and numbers to fill in.
import assert from "node:assert/strict";
import { test } from "node:test";
import katex from "katex";
import { load } from "./load.mjs";

const site = await load("tests/package/markup-entry.mjs");
const PAGES = ["course", "data", "digits"];
const read = (body) => site.readLesson(`---\ntitle: A test\n---\n${body}`, site.library);
const block = (kind, text) => `\`\`\`${kind}\n${text}\n\`\`\`\n`;
const htmlOf = ({ blocks }) => blocks.map(({ html = "" }) => html).join("");
const problemsOf = (lesson) =>
  [...lesson.mistakes, ...site.surveyOf(lesson).flaws, ...site.deadLinks(lesson, PAGES)].map(
    ({ line, message }) => `${line} ${message}`,
  );
const nested = (depth, wrap, inner = "x") => (depth === 0 ? inner : wrap(nested(depth - 1, wrap, inner)));
const { raw } = String;
const pictureOf = (svg) => `![x](data:image/svg+xml;base64,${btoa(svg)})`;

/** Each level uses the one before it ten times. */
function repeatingSvg(levels) {
  const level = (_, below) => `<g id="a${below + 1}">${`<use href="#a${below}"/>`.repeat(10)}</g>`;
  return pictureOf(`<svg><path id="a0"/>${Array.from({ length: levels }, level).join("")}</svg>`);
}

test("a formula that would expand without bound is refused at its line, and the text around it stays", () => {
  for (const [tex, message] of [
    [raw`\def\a#1{#1#1#1#1}${nested(7, (inner) => raw`\a{${inner}}`)}`, /too long/],
    [raw`\def\a{${"x".repeat(200)}}\def\b{${raw`\a`.repeat(20)}}${raw`\b`.repeat(20)}`, /too long/],
    [raw`\newcommand{\a}[1]{\a{#1#1}}\a x`, /too long/],
    [raw`\def\a{xx}${raw`\edef\a{\a\a}`.repeat(30)}\a`, /too long|Too many expansions/],
    [raw`\def\a{${"x".repeat(900)}}\let\b\a${raw`\b`.repeat(90)}`, /too long/],
    [raw`\color{${"a".repeat(900)}}${raw`\current@color`.repeat(200)}`, /too long/],
    [raw`\bra@ket{}{${"x".repeat(2000)}}{}{}{${"|x".repeat(900)}}`, /too long|Too many expansions/],
    [raw`\def\a{\a}\a`, /too long|Too many expansions/],
    ["x".repeat(5001), /too long/],
    [raw`\begin{CD}${"A @>>> ".repeat(300)}B\end{CD}`, /too long/],
    [raw`\begin{alignat}{999999999}a\end{alignat}`, /up to 99/],
    [raw`\def\n{999999999}\begin{alignedat}{\n}a\end{alignedat}`, /up to 99/],
    [raw`\def\n{at}\begin{align\n}{999999999}a\end{alignat}`, /name in braces/],
    [raw`\def2{999999999}\begin{alignat}{2}a\end{alignat}`, /begin with a backslash/],
    [nested(60, (inner) => raw`\frac{${inner}}{1}`), /nested too deeply/],
    [`${"{".repeat(2400)}x${"}".repeat(2400)}`, /nested too deeply/],
  ]) {
    const lesson = read(`Before\n$$${tex}$$\nand $y$`);
    assert.deepEqual(
      lesson.mistakes.map(({ line }) => line),
      [5],
      tex.slice(0, 60),
    );
    assert.match(lesson.mistakes[0].message, message, tex.slice(0, 60));
    assert.match(htmlOf(lesson), /Before.*<code>.*class="katex"/s);
    assert.ok(htmlOf(lesson).length < 10_000);
  }
});

test("ordinary macros and environments are typeset just as KaTeX alone does it", () => {
  for (const tex of [
    raw`\newcommand{\F}{\mathbb F}\F^n\to\F`,
    raw`\def\sq#1{#1\cdot#1}\sq a+\sq b+\sq c`,
    raw`\def\arraystretch{1.5}\begin{array}{c|c}a&b\\\hline c&d\end{array}`,
    raw`\newcommand{\p}[1]{p(#1)}\begin{aligned}\p a&=1\\\p b&=\begin {cases}0&a\\1&b\end{cases}\end{aligned}`,
    raw`\begin{alignat}{2}a&=b&c&=d\tag{1}\\e&=g\end{alignat}`,
    raw`\color{red}\left(\Set{a|a>0}\right)\Braket{a|b|c}`,
    nested(12, (inner) => raw`\cfrac{1}{1+${inner}}`, "a"),
  ])
    assert.equal(
      site.typeset(tex, true),
      katex.renderToString(tex, { displayMode: true, strict: "ignore", maxSize: 20 }),
    );
});

test("a whole lesson is bounded too, however its size is made", () => {
  const steps = `title: T\nstart: 1\n${`equals: ${"1/2+".repeat(90)}1\n`.repeat(100)}`;
  for (const body of [
    "$x$ ".repeat(50_000),
    block("exercise", `id: e\nask: Why?\nanswer: 1\n${`hint: $${"x+".repeat(1000)}x$\n`.repeat(300)}`),
    `$${raw`\def\a#1{#1#1}`}${nested(20, (inner) => raw`\a{${inner}}`)}$ `.repeat(5000),
    block("glossary", `long: ${"a".repeat(100_000)}`) + "[[long]] ".repeat(10_000),
    repeatingSvg(4).repeat(20),
    repeatingSvg(9),
    pictureOf(`<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><svg/>`),
    `${"|a".repeat(250)}\n${"|-".repeat(250)}\n${"a\n".repeat(250)}\n`.repeat(500),
    block("figure", "show: coins") + block("derivation", steps),
  ]) {
    const lesson = read(body);
    assert.match(problemsOf(lesson).join(), /than a page can show/, body.slice(0, 40));
    assert.ok(JSON.stringify(lesson.blocks.map(({ html, hints }) => [html, hints])).length < 8e6, body.slice(0, 40));
  }
  assert.deepEqual(problemsOf(read(repeatingSvg(4))), []);
  assert.deepEqual(problemsOf(read(raw`Let $\sigma(\lambda f_d)$ be so. `.repeat(2000))), []);
});

test("a derivation's line that cannot be typeset breaks only its block", () => {
  const { blocks, mistakes } = read(
    block("figure", "show: coins") +
      block("derivation", `title: T\nstart: 1\nequals: ${nested(60, (inner) => `1/(${inner})`, "1")}`),
  );
  assert.deepEqual([blocks.map(({ kind }) => kind), mistakes[0].line], [["figure", "broken"], 10]);
});

test("an SVG is a picture and never a link, and what is shown as text is reported", () => {
  const svg = "data:image/svg+xml,%3Csvg%20fill='#f00'/%3E";
  const lesson = read(`![A plot](${svg})`);
  assert.deepEqual(problemsOf(lesson), []);
  assert.match(htmlOf(lesson), /<img src="data:image\/svg\+xml,%3Csvg%20fill='%23f00'\/%3E" alt="A plot">/);
  for (const [body, message] of [
    [`[open](${svg})`, /link cannot lead/],
    ["[x](javascript:go())", /link cannot lead/],
    ["<JavaScript:go()>", /link cannot lead/],
    ["[x][r]\n\n[r]: data:text/html,x", /link cannot lead/],
    ["![x](data:text/html,x)", /must be a PNG/],
    ["![x](plot.svg)", /loads nothing from elsewhere/],
    ['<svg width="10"></svg>', /shown as text/],
    ['![x](data:image/svg+xml;utf8,<svg width="10" />)', /shown as text/],
    [raw`$\includegraphics{a.png}$`, /cannot use \\includegraphics/],
  ]) {
    assert.match(problemsOf(read(body)).join("\n"), new RegExp(`^4 .*${message.source}.*$`), body);
    assert.doesNotMatch(htmlOf(read(body)), /href=|<img|<svg width/, body);
  }
  assert.deepEqual(problemsOf(read("`<svg>` and `{{ a }}`")), []);
});

test("a link finds a heading, however an editor would spell it, and one that leads nowhere is reported", () => {
  const text = `## A code’s entry\n## Größe\n## Data\n## Exercises\n## Exercises\n${block("figure", "id: digits\nshow: coins")}${block("figure", "id: mine\nshow: coins")}`;
  const placeOf = site.placesIn(read(text), PAGES);
  const at = (anchor, index = 0) => ({ anchor, index });
  assert.deepEqual(
    ["a-codes-entry", "A-code-s-entry", "data", "exercises", "exercises-1", "mine", "digits"].map(placeOf),
    [at("a-code-s-entry"), at("a-code-s-entry"), at("data"), at("exercises"), at("exercises", 1), at("mine"), "page"],
  );
  assert.deepEqual(problemsOf(read(`[a](#größe) [b](#) [c](#lab?model=rbm) [d](#course)\n[e](#nowhere)\n\n${text}`)), [
    "5 No heading or block is named “nowhere”. Write a heading’s words with hyphens, as in #a-code-s-entry.",
  ]);
});

test("a {{ }} is filled in or reported, wherever it stands", () => {
  const figure = block("figure", "show: coins");
  const prediction = (option) =>
    block(
      "prediction",
      `id: p\nask: Is it {{ 1 + 1 }}?\noption: ${option}\nwhen: 1\noption: No\nwhen: 0\nbecause: So.`,
    );
  const lesson = read(prediction("About {{ mu[A] }}") + figure);
  assert.deepEqual(problemsOf(lesson), []);
  const { wording } = lesson.blocks[0];
  assert.deepEqual(
    [wording.ask.html({}), wording.options[0].html({ mu: [0.25], A: 1 })],
    ["<p>Is it 2?</p>\n", "About 0.25"],
  );
  for (const [body, problem] of [
    [prediction('{{ last["cleanError"] }}') + block("figure", "show: run"), /^7 A run has no readings/],
    [prediction("{{mu[A]}}") + figure, /^7 This {{ }} is not filled in/],
    ["It is {{ 1 + 1 }}.", /^4 This {{ }}/],
    [block("figure", "show: coins\ncaption: $x={{ mu[A] }}$"), /^6 This {{ }}/],
    [figure + block("exercise", "id: e\nask: Why?\nanswer: 1\nhint: Use {{ mu[A] }}."), /^11 This {{ }}/],
  ]) {
    assert.match(problemsOf(read(body)).join("\n"), problem);
    assert.deepEqual(read(body).mistakes, [], "The lesson is still whole.");
  }
});
