// A question of an assignment, in one student's variant. Only code is checked before it is handed in.
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Homework, Sheet } from "../homework/homework.ts";
import { type Survey, survey, type Variant } from "../homework/variants.ts";
import type { QuestionBlock } from "../markup/blocks.ts";
import { judgeNumber } from "../markup/judge.ts";
import { solutionOf, starterOf } from "../tasks/index.ts";
import { withCore } from "../toys/toy-state.ts";
import { homeworkText as text } from "./homework-text.ts";
import type { ProgramPad } from "./program-pad.ts";
import { exerciseText } from "./text.ts";

/** What is shown for one sheet. */
interface Dealt {
  sheet: Sheet;
  variant?: Variant;
  /** As HTML. */
  words?: { ask: string; solution?: string };
  pad?: ProgramPad;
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
    const given = sheet?.answers.get(this.#block.id);
    return Boolean(variant && given?.answer && given.asked !== variant.asked);
  }

  /** Throws a `Mistake` if a variant is unfit to be dealt. */
  async check(): Promise<void> {
    this.#survey ??= await withCore((core) => survey(this.#block, core));
    this.#changed();
  }

  async #openPad(task: string, sheet: Sheet, { asked, seed }: Variant): Promise<ProgramPad> {
    const [homework, { ProgramPad }] = [this.#homework, await import("./program-pad.ts")];
    const attempted = (name: string) => {
      const question = homework.questions.find(({ marking }) => marking.type === "program" && marking.task === name);
      return question && (sheet.answers.get(question.id)?.answer || starterOf(name));
    };
    return new ProgramPad(task, {
      source: sheet.answers.get(this.#block.id)?.answer || starterOf(task),
      seed,
      changed: (answer) => homework.answer(sheet, this.#block, { asked, answer }),
      // One wrong function must not cost the marks of those that call it.
      given: async (name) => solutionOf(name),
      attempted,
    });
  }

  async #deal(dealt: Dealt): Promise<void> {
    const { marking, ask, solution } = this.#block;
    try {
      const variant = await this.#homework.variantOf(this.#block, dealt.sheet);
      if (marking.type === "program") dealt.pad = await this.#openPad(marking.task, dealt.sheet, variant);
      dealt.words = { ask: ask.html(variant.readings), solution: solution?.html(variant.readings) };
      dealt.variant = variant;
    } catch (error) {
      dealt.problem = (error as Error).message;
    }
    this.#changed();
  }

  async #run(dealt: Dealt, pad: ProgramPad): Promise<void> {
    const working = { kind: "working" } as const;
    dealt.verdict = working;
    this.#changed();
    const verdict = await pad.check().then(
      ({ isRight, said }): Dealt["verdict"] => ({ kind: isRight ? "right" : "wrong", said }),
      (error: Error): Dealt["verdict"] => ({ kind: "failed", said: error.message }),
    );
    if (dealt.verdict === working) dealt.verdict = verdict;
    this.#changed();
  }

  #field(dealt: Dealt, { readings, order }: Variant, typed: string, give: (answer: string) => void) {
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
      return html`<form @submit=${submit} lang="en">
        <label class="answer">${exerciseText.answer} <input dir="ltr" autocomplete="off" autocapitalize="off" spellcheck="false" value=${typed} @input=${changed} /></label>
        <span class="read-as" role="status">${text.readAs(typed, judgeNumber(marking, typed, readings).given, marking.within)}</span></form>`;
    const option = (index: number) =>
      html`<label><input type="radio" name="answer" value=${index} ?checked=${typed === String(index)} @change=${changed} /><span>${unsafeHTML(marking.options[index]?.html)}</span></label>`;
    return html`<form @submit=${submit}><div class="options" role="radiogroup" aria-label=${exerciseText.answer}>${order.map(option)}</div></form>`;
  }

  #body(dealt: Dealt, variant: Variant) {
    const [{ id, hints }, { sheet }] = [this.#block, dealt];
    const typed = sheet.answers.get(id)?.answer ?? "";
    const give = (answer: string) => this.#homework.answer(sheet, this.#block, { asked: variant.asked, answer });
    const hint = (hint: string) =>
      html`<details><summary lang="en">${text.hint}</summary><div class="hints prose">${unsafeHTML(hint)}</div></details>`;
    return html`<div class="prose">${unsafeHTML(dealt.words?.ask)}</div>
      ${this.isStale ? html`<p class="notice alarm buttons" lang="en">${text.stale} <button @click=${() => give(typed)}>${text.keep}</button></p>` : nothing}
      ${this.#field(dealt, variant, typed, give)}${hints.map(hint)}
      ${this.#homework.isPreview ? html`<div class="hints prose"><div class="solution"><p lang="en">${text.forLecturer(this.#survey)}</p>${unsafeHTML(dealt.words?.solution)}</div></div>` : nothing}`;
  }

  view(number: number) {
    const { sheet } = this.#homework;
    if (sheet && sheet !== this.#dealt?.sheet) {
      this.#dealt = { sheet };
      this.#deal(this.#dealt);
    }
    const dealt = this.#dealt;
    return html`<section class="box exercise question">
      <h3 lang="en">${text.title(number, this.#block.points)}</h3>
      ${dealt?.variant ? keyed(dealt, this.#body(dealt, dealt.variant)) : html`<p class="waiting" lang="en">${dealt ? (dealt.problem ? text.notDealt(dealt.problem) : text.dealing) : text.idFirst}</p>`}
    </section>`;
  }
}
