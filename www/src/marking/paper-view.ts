// One student's work, beside the right answers to their variants.
import { html, nothing } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { findingView, sentenceOf } from "../course/finding-view.ts";
import { isSameQuestion } from "../homework/asked.ts";
import { numberOf, shown } from "../markup/evaluate.ts";
import { shownWithin } from "../markup/fill-question.ts";
import { earnedBy, type Mark, type Paper } from "./paper.ts";
import { faultView } from "./results-view.ts";
import { markingText } from "./text.ts";

const text = markingText.work;

function answerView(mark: Mark) {
  const { question, variant, answer, outcome, finding } = mark;
  const { marking } = question;
  if (marking.type === "program")
    return outcome === "blank"
      ? nothing
      : html`<pre tabindex="0" dir="ltr"><code>${answer}</code></pre>${finding && html`<p>${sentenceOf(marking.task, finding)}</p><div class="results">${findingView(marking.task, finding)}</div>`}`;
  const [theirs, right] =
    marking.type === "number"
      ? [
          html`<bdi>${answer}</bdi> <span class="read-as">${faultView(mark)}</span>`,
          text.within(
            shownWithin(numberOf(marking.answer.expression, variant.readings), marking.within),
            shown(marking.within),
          ),
        ]
      : [
          unsafeHTML(marking.options.find((_, index) => String(index) === answer)?.html),
          marking.options.filter(({ isRight }) => isRight).map((option) => html`<div>${unsafeHTML(option.html)}</div>`),
        ];
  return html`<dl><dt>${text.answered}</dt><dd>${theirs}</dd><dt>${text.right}</dt><dd>${right}</dd></dl>`;
}

function markView(mark: Mark, index: number) {
  const { question, variant, given, outcome } = mark;
  const solution = outcome === "right" ? undefined : question.solution?.html(variant.readings);
  return html`<section class="box exercise ${outcome}">
    <h3>${markingText.question(index + 1, question.id)} · ${markingText.outcomes[outcome]} · ${text.points(earnedBy(mark), question.points)}</h3>
    <div class="prose">${unsafeHTML(question.ask.html(variant.readings))}</div>
    ${given && !isSameQuestion(given.asked, variant.asked) ? html`<p class="notice alarm asked">${text.sawInstead} ${given.asked}</p>` : nothing}
    ${answerView(mark)}${solution && html`<div class="hints prose"><div class="solution">${unsafeHTML(solution)}</div></div>`}</section>`;
}

export const paperView = ({ handIn: { student, saved }, path, marks }: Paper) =>
  html`<form method="dialog"><h2 id="whose-work"><bdi>${student.name}</bdi> <bdi>${student.id}</bdi></h2><button>${text.close}</button></form>
    <p class="read-as">${text.from(path, saved)}</p>${marks.map(markView)}`;
