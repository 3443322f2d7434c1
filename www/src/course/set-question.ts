// An exercise or a question as it is set on paper or on a slide, where nobody types an answer.
import { html, nothing } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { deal } from "../homework/variants.ts";
import type { ExerciseBlock, Marking, QuestionBlock } from "../markup/blocks.ts";
import { needsFigure } from "../markup/check.ts";
import { numberOf } from "../markup/evaluate.ts";
import { shownWithin } from "../markup/fill-question.ts";
import { solutionOf, starterOf } from "../tasks/index.ts";
import { withCore } from "../toys/toy-state.ts";
import { homeworkText } from "./homework-text.ts";
import type { Stage } from "./stage.ts";
import { printText as text } from "./text.ts";

/** It stands for the student and for the assignment's id, which may change, so a sheet and its solutions agree. */
const PAPER = "paper";

interface Worked {
  /** This and the solution are HTML. */
  ask: string;
  solution?: string;
  answer?: string;
  order?: number[];
}

async function workOut(block: ExerciseBlock | QuestionBlock, stage: Stage | undefined): Promise<Worked> {
  const { marking, solution } = block;
  const { readings, order } =
    block.kind === "question"
      ? await withCore((core) => deal({ ...block, assignment: PAPER }, PAPER, core))
      : { readings: (needsFigure(block) && (await stage?.readingsAt(block.changes))) || {}, order: undefined };
  return {
    ask: block.kind === "question" ? block.ask.html(readings) : block.ask,
    solution: solution?.html(readings),
    answer:
      marking.type === "number"
        ? shownWithin(numberOf(marking.answer.expression, readings), marking.within)
        : undefined,
    order,
  };
}

export const rubricView = ({ rubric }: Extract<Marking, { type: "written" }>, hasPoints: boolean) =>
  html`<table class="scheme"><caption lang="en">${text.scheme}</caption>${rubric.map(({ html: point, worth }) => html`<tr><td>${unsafeHTML(point)}</td>${hasPoints ? html`<td>${worth}</td>` : nothing}</tr>`)}</table>`;

const listing = (code: string) => html`<pre dir="ltr"><code>${code}</code></pre>`;

export class SetQuestion {
  readonly #block: ExerciseBlock | QuestionBlock;
  #worked: Worked | undefined;
  #problem: string | undefined;

  constructor(block: ExerciseBlock | QuestionBlock, stage: Stage | undefined, changed: () => void) {
    this.#block = block;
    workOut(block, stage)
      .then((worked) => {
        this.#worked = worked;
      })
      .catch((error: Error) => {
        this.#problem = error.message;
      })
      .then(changed);
  }

  get isReady(): boolean {
    return (this.#worked ?? this.#problem) !== undefined;
  }

  /** A students' copy has none to give. */
  get hasAnswer(): boolean {
    return this.#block.kind === "exercise" || this.#block.hasKey;
  }

  #answer({ answer, solution }: Worked) {
    const { marking, kind } = this.#block;
    const reasons = marking.type === "choice" && !solution ? marking.options.filter(({ isRight }) => isRight) : [];
    return html`<div class="hints prose"><div class="solution">
      ${answer && html`<p><b><span lang="en">${text.answer}:</span> ${answer}</b></p>`}${unsafeHTML(solution)}${reasons.map(({ because }) => html`<p>${unsafeHTML(because)}</p>`)}
      ${marking.type === "written" ? rubricView(marking, kind === "question") : nothing}${marking.type === "program" ? listing(solutionOf(marking.task)) : nothing}
    </div></div>`;
  }

  view(number: number, withAnswer: boolean) {
    const [block, worked, isAnswered] = [this.#block, this.#worked, withAnswer && this.hasAnswer];
    const { marking } = block;
    const options =
      marking.type === "choice" ? (worked?.order?.map((at) => marking.options[at]) ?? marking.options) : [];
    return html`<div class="box exercise set ${isAnswered ? "answered" : ""}">
      <h3 lang="en">${block.kind === "question" ? homeworkText.title(number, block.points) : text.exercise(number)}</h3>
      <div class="prose">${unsafeHTML(worked?.ask)}${this.#problem}</div>
      ${options.length > 0 ? html`<ol class="lettered">${options.map((option) => html`<li class=${isAnswered && option?.isRight ? "came-true" : ""}>${unsafeHTML(option?.html)}</li>`)}</ol>` : nothing}
      ${marking.type === "program" && !isAnswered ? listing(starterOf(marking.task)) : nothing}
      ${isAnswered && worked ? this.#answer(worked) : nothing}</div>`;
  }
}
