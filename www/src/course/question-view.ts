// A question of an assignment, in one student's variant. Only code is checked before it is handed in.
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { answerTo, givenText, isSameQuestion } from "../homework/asked.ts";
import type { Homework } from "../homework/homework.ts";
import type { Sheet } from "../homework/sheet.ts";
import { type Survey, survey, type Variant } from "../homework/variants.ts";
import type { QuestionBlock } from "../markup/blocks.ts";
import { solutionOf, starterOf } from "../tasks/index.ts";
import { withCore } from "../toys/toy-state.ts";
import { homeworkText as text } from "./homework-text.ts";
import { numberField, numberNotes } from "./number-field.ts";
import type { ProgramPad } from "./program-pad.ts";
import { exerciseText } from "./text.ts";
import { writtenField } from "./written-view.ts";

/** What is shown for one sheet. */
interface Dealt {
  sheet: Sheet;
  variant?: Variant;
  /** As HTML. */
  words?: { ask: string; solution?: string };
  pad?: ProgramPad;
  /** The answer as the pad has it. The sheet's differs once another tab, or a file, has changed it. */
  code?: string;
  problem?: string;
  verdict?: { kind: "working" | "right" | "wrong" | "failed"; said?: string };
}

export class QuestionView {
  readonly #block: QuestionBlock;
  readonly #homework: Homework;
  readonly #changed: () => void;
  #dealt: Dealt | undefined;
  #survey: Survey | undefined;

  constructor(block: QuestionBlock, homework: Homework, changed: () => void) {
    this.#block = block;
    this.#homework = homework;
    this.#changed = changed;
  }

  /** Whether its answer was given to another wording, or to other numbers. */
  get isStale(): boolean {
    const { sheet, variant } = this.#dealt ?? {};
    const given = sheet?.answerTo(this.#block.id);
    return Boolean(variant && given?.answer && !isSameQuestion(given.asked, variant.asked));
  }

  /** Throws a `Mistake` if a variant is unfit to be dealt. */
  async check(): Promise<void> {
    this.#survey ??= await withCore((core) => survey(this.#block, core));
    this.#changed();
  }

  async #openPad(task: string, dealt: Dealt, { asked, seed }: Variant): Promise<void> {
    const [homework, { id }, { sheet }] = [this.#homework, this.#block, dealt];
    const { ProgramPad } = await import("./program-pad.ts");
    const attempted = (name: string) => {
      const question = homework.questions.find(({ marking }) => marking.type === "program" && marking.task === name);
      return question && (sheet.answerTo(question.id)?.answer || starterOf(name));
    };
    dealt.code = sheet.answerTo(id)?.answer;
    dealt.verdict = undefined;
    dealt.pad = new ProgramPad(task, {
      source: dealt.code || starterOf(task),
      seed,
      changed(answer) {
        dealt.code = answer;
        // A fault stays, to be read while it is mended.
        if (dealt.verdict?.kind === "right") dealt.verdict = undefined;
        sheet.give(id, { asked, answer });
      },
      // One wrong function must not cost the marks of those that call it.
      given: async (name) => solutionOf(name),
      attempted,
    });
  }

  async #deal(dealt: Dealt): Promise<void> {
    const { marking, ask, solution } = this.#block;
    try {
      const variant = await this.#homework.variantOf(this.#block, dealt.sheet);
      if (marking.type === "program") await this.#openPad(marking.task, dealt, variant);
      dealt.words = { ask: ask.html(variant.readings), solution: solution?.html(variant.readings) };
      dealt.variant = variant;
    } catch (error) {
      dealt.problem = (error as Error).message;
    }
    this.#changed();
  }

  async #run(dealt: Dealt, pad: ProgramPad): Promise<void> {
    const [working, { code }] = [{ kind: "working" } as const, dealt];
    dealt.verdict = working;
    this.#changed();
    const verdict = await pad.check().then(
      ({ isRight, said }): Dealt["verdict"] => ({ kind: isRight ? "right" : "wrong", said }),
      (error: Error): Dealt["verdict"] => ({ kind: "failed", said: error.message }),
    );
    if (dealt.verdict === working)
      dealt.verdict = verdict?.kind === "right" && code !== dealt.code ? undefined : verdict;
    this.#changed();
  }

  #field(dealt: Dealt, { order }: Variant, typed: string, give: (answer: string) => void) {
    const [{ marking }, { pad, verdict }] = [this.#block, dealt];
    const changed = ({ target }: Event) => give((target as HTMLInputElement).value);
    const submit = (event: Event) => {
      event.preventDefault();
      if (pad) this.#run(dealt, pad);
    };
    if (marking.type === "program")
      return html`<form @submit=${submit}>${pad?.element}<div class="buttons" lang="en"><button class="primary">${exerciseText.check}</button></div></form>
        <p class="verdict prose ${verdict?.kind}" role="status" lang="en">${verdict && html`<b>${exerciseText.verdicts[verdict.kind]}</b> ${verdict.said}`}</p>${pad?.results}`;
    if (marking.type === "number")
      return html`<form @submit=${submit}>${numberField(typed, give)}</form>${numberNotes(typed, marking.within)}`;
    if (marking.type === "written") return writtenField(typed, give);
    const option = (index: number) =>
      html`<label><input type="radio" name="answer" value=${index} .checked=${live(typed === String(index))} @change=${changed} /><span>${unsafeHTML(marking.options[index]?.html)}</span></label>`;
    return html`<form @submit=${submit}><div class="options" role="radiogroup" aria-label=${exerciseText.answer}>${order.map(option)}</div></form>`;
  }

  #body(dealt: Dealt, variant: Variant) {
    const [{ id, hints }, { sheet }] = [this.#block, dealt];
    const typed = answerTo(variant.asked, sheet.answerTo(id));
    const give = (answer: string) => sheet.give(id, { asked: variant.asked, answer });
    const stands = html`${text.stale} <button @click=${() => give(typed)}>${text.keep}</button>`;
    const hint = (hint: string) =>
      html`<details><summary lang="en">${text.hint}</summary><div class="hints prose">${unsafeHTML(hint)}</div></details>`;
    return html`<div class="prose">${unsafeHTML(dealt.words?.ask)}</div>
      ${this.isStale ? html`<p class="notice alarm buttons" lang="en">${typed ? stands : text.answerGone(givenText(sheet.answerTo(id)))}</p>` : nothing}
      ${this.#field(dealt, variant, typed, give)}
      ${sheet.isAtRisk(id) ? html`<p class="notice alarm buttons" lang="en">${text.answerNotKept}</p>` : nothing}${hints.map(hint)}
      ${this.#homework.isPreview ? html`<div class="hints prose"><div class="solution"><p lang="en">${text.forLecturer(this.#survey)}</p>${unsafeHTML(dealt.words?.solution)}</div></div>` : nothing}`;
  }

  /** Deals again for another student, and makes a new pad for a program that has been changed elsewhere. */
  #followSheet(): void {
    const [{ sheet }, { id, marking }, dealt] = [this.#homework, this.#block, this.#dealt];
    if (sheet !== dealt?.sheet) {
      this.#dealt = sheet && { sheet };
      if (this.#dealt) this.#deal(this.#dealt);
    } else if (marking.type === "program" && dealt?.variant && dealt.code !== sheet?.answerTo(id)?.answer) {
      dealt.code = sheet?.answerTo(id)?.answer;
      this.#openPad(marking.task, dealt, dealt.variant).then(this.#changed);
    }
  }

  view(number: number) {
    this.#followSheet();
    const dealt = this.#dealt;
    return html`<section class="box exercise question">
      <h3 lang="en">${text.title(number, this.#block.points)}</h3>
      ${dealt?.variant ? keyed(dealt, this.#body(dealt, dealt.variant)) : html`<p class="waiting" lang="en">${dealt ? (dealt.problem ? text.notDealt(dealt.problem) : text.dealing) : text.idFirst}</p>`}
    </section>`;
  }
}
