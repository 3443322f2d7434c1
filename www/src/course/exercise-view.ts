// An exercise, with its hints and its worked solution. A number is marked against the settings that the exercise owns.
import { html, nothing } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { ExerciseBlock, Marking } from "../markup/blocks.ts";
import { needsFigure } from "../markup/check.ts";
import { numberOf } from "../markup/evaluate.ts";
import { judgeNumber } from "../markup/judge.ts";
import { solutionOf } from "../tasks/index.ts";
import type { Readings } from "../util/readings.ts";
import { keptDraft } from "./drafts.ts";
import type { ProgramPad } from "./program-pad.ts";
import type { LessonMarks } from "./progress.ts";
import type { Stage } from "./stage.ts";
import { exerciseText as text } from "./text.ts";

interface Verdict {
  kind: keyof typeof text.verdicts;
  /** HTML. */
  because?: string;
  /** Plain text. */
  problem?: string;
}

export class ExerciseView {
  readonly #block: ExerciseBlock;
  readonly #stage: Stage | undefined;
  readonly #marks: LessonMarks;
  readonly #changed: () => void;
  #hints = 0;
  #verdict: Verdict | undefined;
  #solution: string | undefined;
  #copy: HTMLElement | undefined;
  #opening: Promise<ProgramPad> | undefined;
  #pad: ProgramPad | undefined;
  #checks = 0;

  constructor(block: ExerciseBlock, stage: Stage | undefined, marks: LessonMarks, changed: () => void) {
    this.#block = block;
    this.#stage = stage;
    this.#marks = marks;
    this.#changed = changed;
  }

  async #owned(): Promise<Readings> {
    return (needsFigure(this.#block) && this.#stage?.readingsAt(this.#block.changes)) || {};
  }

  #openPad(task: string): Promise<ProgramPad> {
    const { lesson } = this.#marks;
    this.#opening ??= import("./program-pad.ts").then(async ({ ProgramPad }) => {
      this.#pad = new ProgramPad(task, await keptDraft(task, lesson && `${lesson}/${this.#block.id}`));
      this.#changed();
      return this.#pad;
    });
    return this.#opening;
  }

  async #judge(marking: Marking, typed: string): Promise<Verdict> {
    if (marking.type === "program") {
      const { isRight, said } = await (await this.#openPad(marking.task)).check();
      return { kind: isRight ? "right" : "wrong", problem: said };
    }
    if (marking.type === "goal") {
      const readings = this.#stage?.readings();
      return { kind: !readings ? "early" : numberOf(marking.goal.expression, readings) ? "right" : "undone" };
    }
    if (marking.type === "choice") {
      const option = marking.options[Number.parseInt(typed, 10)];
      return { kind: !option ? "unchosen" : option.isRight ? "right" : "wrong", because: option?.because };
    }
    const { given, isRight, because } = judgeNumber(marking, typed, await this.#owned());
    return { kind: Number.isNaN(given) ? "notNumber" : isRight ? "right" : "wrong", because };
  }

  /** Shows that some work is under way, and then its verdict, unless other work has been begun since. */
  async #attempt(work: () => Promise<Verdict | undefined>): Promise<void> {
    const check = ++this.#checks;
    this.#verdict = { kind: "working" };
    this.#changed();
    const verdict = await work().catch((error: Error): Verdict => ({ kind: "failed", problem: error.message }));
    if (check === this.#checks) this.#verdict = verdict;
    this.#changed();
  }

  async #reveal(): Promise<undefined> {
    const { solution, marking } = this.#block;
    this.#solution = solution?.html(await this.#owned()) ?? (marking.type === "program" ? "" : undefined);
  }

  #answerField() {
    const { marking } = this.#block;
    if (marking.type === "program") {
      // If the editor cannot be downloaded, pressing Check says so.
      this.#openPad(marking.task).catch(() => {});
      return this.#pad?.element;
    }
    if (marking.type === "goal") {
      this.#copy ??= this.#stage?.copy?.();
      return this.#copy && html`<div class="copy">${this.#copy}</div>`;
    }
    // A phone's keypad for decimals has no minus sign, so this is a plain field.
    if (marking.type === "number")
      return html`<label class="answer" lang="en">${text.answer} <input name="answer" dir="ltr" autocomplete="off" autocapitalize="off" spellcheck="false" /></label>`;
    const option = ({ html: label }: { html: string }, index: number) =>
      html`<label><input type="radio" name="answer" value=${index} /><span>${unsafeHTML(label)}</span></label>`;
    return html`<div class="options" role="radiogroup" aria-label=${text.answer}>${marking.options.map(option)}</div>`;
  }

  view(number: number) {
    const { id, ask, hints, marking } = this.#block;
    const program = marking.type === "program" ? solutionOf(marking.task) : undefined;
    const solution = this.#block.solution ?? program;
    const isSolved = this.#marks.of(id) === true;
    const check = (event: SubmitEvent) => {
      event.preventDefault();
      const typed = String(new FormData(event.target as HTMLFormElement).get("answer") ?? "");
      this.#attempt(async () => {
        const verdict = await this.#judge(marking, typed);
        if (verdict.kind !== "right") return verdict;
        this.#marks.mark(id, true);
        return this.#reveal().then(() => verdict);
      });
    };
    const hint = () => {
      if (this.#hints < hints.length) this.#hints++;
      else this.#attempt(() => this.#reveal());
      this.#changed();
    };
    const help = this.#hints < hints.length ? text.hint(this.#hints) : solution && text.solution;
    const verdict = this.#verdict;
    return html`<section class="box exercise ${isSolved ? "solved" : ""}">
      <h3 lang="en">${text.title(number, isSolved)}</h3><div class="prose">${unsafeHTML(ask)}</div>
      <form @submit=${check}>
        ${this.#answerField()}
        <div class="buttons" lang="en">
          <button class="primary">${text.check}</button>
          ${hints.length > 0 || solution ? html`<button type="button" aria-disabled=${!help || this.#solution !== undefined} @click=${() => help && hint()}>${help ?? text.noMoreHints}</button>` : nothing}
        </div>
      </form>
      <p class="verdict prose ${verdict?.kind}" role="status">${verdict && html`<b lang="en">${text.verdicts[verdict.kind]}</b> ${unsafeHTML(verdict.because)}${verdict.problem}`}</p>
      ${this.#pad?.results}
      <div class="hints prose" aria-live="polite">${hints.slice(0, this.#hints).map((hint) => unsafeHTML(hint))}${this.#solution === undefined ? nothing : html`<div class="solution">${unsafeHTML(this.#solution)}${program && html`<details><summary lang="en">${text.ourProgram}</summary><pre tabindex="0" dir="ltr"><code>${program}</code></pre></details>`}</div>`}</div>
    </section>`;
  }
}
