// A student's answers beside the right ones for their variants: a whole paper, or one question at a time.
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { findingView, sentenceOf } from "../course/finding-view.ts";
import { writtenView } from "../course/written-view.ts";
import { givenText, isSameQuestion } from "../homework/asked.ts";
import { numberOf, shown } from "../markup/evaluate.ts";
import { shownWithin } from "../markup/fill-question.ts";
import { type Judge, judgementView, mayLeave } from "./judgement-view.ts";
import { earnedBy, type Mark, type Paper, standingOf } from "./paper.ts";
import { faultView } from "./results-view.ts";
import { markingText } from "./text.ts";

const text = markingText.work;

export function answerView(mark: Mark, withKey: boolean) {
  const { question, variant, answer, outcome, finding } = mark;
  const { marking } = question;
  // The reason for a foreseen mistake can give the answer away.
  const fault = withKey || (mark.fault && "text" in mark.fault) ? faultView(mark) : nothing;
  const lost = outcome === "lost" && html`<bdi>${givenText(mark.given)}</bdi>`;
  if (lost && (marking.type === "written" || marking.type === "program")) return html`<p>${lost}</p>`;
  if (marking.type === "written") return outcome === "blank" ? nothing : writtenView(answer);
  if (marking.type === "program")
    return outcome === "blank"
      ? nothing
      : html`<pre tabindex="0" dir="ltr"><code>${answer}</code></pre>${finding && html`<p>${sentenceOf(marking.task, finding)}</p><div class="results">${findingView(marking.task, finding)}</div>`}`;
  const [theirs, right] =
    marking.type === "number"
      ? [
          html`<bdi>${answer}</bdi> <span class="read-as">${fault}</span>`,
          text.within(
            shownWithin(numberOf(marking.answer.expression, variant.readings), marking.within),
            shown(marking.within),
          ),
        ]
      : [
          unsafeHTML(marking.options.find((_, index) => String(index) === answer)?.html),
          marking.options.filter(({ isRight }) => isRight).map((option) => html`<div>${unsafeHTML(option.html)}</div>`),
        ];
  return html`<dl><dt>${text.answered}</dt><dd>${lost || theirs}</dd>${withKey ? html`<dt>${text.right}</dt><dd>${right}</dd>` : nothing}</dl>`;
}

export const headingOf = (mark: Mark, index: number) =>
  html`<h3>${markingText.question(index + 1, mark.question.id)} · ${markingText.outcomes[standingOf(mark)]} · ${text.points(earnedBy(mark), mark.question.points)}</h3>`;

/** What the student was asked, if the key now asks something else. */
export const askedView = ({ given, variant }: Mark, lead: string) =>
  given && !isSameQuestion(given.asked, variant.asked)
    ? html`<p class="notice alarm asked">${lead} ${given.asked}</p>`
    : nothing;

export const solutionView = ({ question, variant }: Mark) =>
  question.solution &&
  html`<div class="hints prose"><div class="solution">${unsafeHTML(question.solution.html(variant.readings))}</div></div>`;

function markView(mark: Mark, index: number, judge: Judge) {
  const { question, variant, outcome, name } = mark;
  const solution = () =>
    outcome !== "right" &&
    question.solution &&
    html`<details><summary>${text.solution}</summary>${solutionView(mark)}</details>`;
  return html`<section class="box exercise ${standingOf(mark)}">${headingOf(mark, index)}
    ${guard([name, variant], () => html`<div class="prose">${unsafeHTML(question.ask.html(variant.readings))}</div>`)}
    ${askedView(mark, text.sawInstead)}
    ${answerView(mark, true)}${judgementView(mark, judge)}${guard([name, variant, outcome], () => solution() || nothing)}</section>`;
}

const headOf = (title: unknown, buttons?: unknown) =>
  html`<form method="dialog" @submit=${(event: Event) => mayLeave(event) || event.preventDefault()}><h2 id="whose-work">${title}</h2><div class="buttons">${buttons}<button>${text.close}</button></div></form>`;

export const whose = ({ owner }: Paper) => html`<bdi>${owner.name}</bdi> <bdi>${owner.id}</bdi>`;

export const paperView = (paper: Paper, judge: Judge) =>
  html`${headOf(whose(paper))}<p class="read-as">${text.from(paper.path, paper.handIn.saved)}</p>
    ${paper.marks.map((mark, index) => markView(mark, index, judge))}`;

/** One student's answer to one question, on the way through the class. */
export function turnView(
  papers: Paper[],
  place: number,
  question: number,
  judge: Judge,
  goTo: (place: number) => void,
) {
  const [paper, left] = [papers[place], papers.filter(({ marks }) => earnedBy(marks[question] as Mark) === undefined)];
  const mark = paper?.marks[question];
  const button = (label: string, to: number) =>
    html`<button type="button" aria-disabled=${!papers[to]} @click=${(event: Event) => papers[to] && mayLeave(event) && goTo(to)}>${label}</button>`;
  const unmarked = papers.indexOf((left.find((other) => papers.indexOf(other) > place) ?? left[0]) as Paper);
  if (!paper || !mark) return headOf(nothing);
  return html`${headOf(whose(paper), [button(text.previous, place - 1), button(text.next, place + 1), unmarked >= 0 ? button(text.nextToMark, unmarked) : nothing])}
    <p class="read-as" role="status">${text.turn(place + 1, papers.length, left.length)}</p>${markView(mark, question, judge)}`;
}
