// An exercise, with its hints and its worked solution. A number is marked against the settings that the exercise owns.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { ExerciseBlock, Formula, Marking } from "../markup/blocks.ts";
import { needsFigure } from "../markup/check.ts";
import { numberOf } from "../markup/evaluate.ts";
import { judgeNumber } from "../markup/judge.ts";
import { SharedRecord } from "../storage/shared-record.ts";
import { solutionOf } from "../tasks/index.ts";
import type { Readings } from "../util/readings.ts";
import { keptDraft } from "./drafts.ts";
import { numberField, numberNotes } from "./number-field.ts";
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
  readonly #solvedBy: SharedRecord<`solved:${string}`>;
  readonly #lastTyped: SharedRecord<`typed:${string}`>;
  /** A number's text, or an option's place, once the reader has given one here. */
  #typed: string | undefined;
  #hints = 0;
  #verdict: Verdict | undefined;
  #solution: string | undefined;
  #copy: HTMLElement | undefined;
  #opening: Promise<ProgramPad> | undefined;
  #pad: ProgramPad | undefined;
  #checks = 0;
  #edits = 0;
  #erasures = 0;

  constructor(block: ExerciseBlock, stage: Stage | undefined, marks: LessonMarks, changed: () => void) {
    this.#block = block;
    this.#stage = stage;
    this.#marks = marks;
    this.#changed = changed;
    const keyOf = <Kind extends string>(kind: Kind) => marks.keyOf && (`${kind}:${marks.keyOf(block.id)}` as const);
    this.#solvedBy = new SharedRecord(keyOf("solved"), { changed, erased: () => this.#forget() });
    this.#lastTyped = new SharedRecord(block.marking.type === "number" ? keyOf("typed") : undefined, { changed });
  }

  #forget(): void {
    this.#typed = this.#verdict = this.#solution = undefined;
    this.#hints = 0;
    this.#checks++;
    this.#erasures++;
    this.#changed();
  }

  /** What has been given here, or else what solved the exercise before, or else the number that was typed last. */
  get #answer(): string {
    const [{ marking }, kept] = [this.#block, (this.#solvedBy.value ?? this.#lastTyped.value)?.answer ?? ""];
    if (this.#typed !== undefined || marking.type !== "choice") return this.#typed ?? kept;
    return String(marking.options.findIndex(({ text }) => text === kept));
  }

  /** A verdict goes with the answer that it was given to. Only a program's fault stays, to be read while it is mended. */
  #edited(): void {
    this.#edits++;
    if (this.#block.marking.type !== "program" || this.#verdict?.kind === "right") this.#verdict = undefined;
    this.#changed();
  }

  async #owned(): Promise<Readings> {
    return (needsFigure(this.#block) && this.#stage?.readingsAt(this.#block.changes)) || {};
  }

  #openPad(task: string): Promise<ProgramPad> {
    this.#opening ??= import("./program-pad.ts").then(async ({ ProgramPad }) => {
      const replaced = () => {
        this.#opening = this.#verdict = undefined;
        this.#checks++;
        this.#changed();
      };
      const key = this.#marks.keyOf?.(this.#block.id);
      this.#pad = new ProgramPad(task, await keptDraft(task, key, { edited: () => this.#edited(), replaced }));
      this.#changed();
      return this.#pad;
    });
    return this.#opening;
  }

  #standing({ expression }: Formula): Verdict["kind"] {
    const readings = this.#stage?.readings();
    return !readings ? "early" : numberOf(expression, readings) ? "right" : "undone";
  }

  /** A goal's answer is the figure itself, so "Right" goes when the figure stops meeting the goal. */
  #followFigure(goal: Formula): void {
    try {
      if (this.#verdict?.kind === "right" && this.#standing(goal) !== "right") this.#verdict = undefined;
    } catch (error) {
      this.#verdict = { kind: "failed", problem: (error as Error).message };
    }
  }

  async #judge(marking: Marking, typed: string): Promise<Verdict> {
    if (marking.type === "program") {
      const { isRight, said } = await (await this.#openPad(marking.task)).check();
      return { kind: isRight ? "right" : "wrong", problem: said };
    }
    if (marking.type === "goal") return { kind: this.#standing(marking.goal) };
    if (marking.type === "written") return { kind: "right" };
    if (marking.type === "choice") {
      const option = marking.options[Number.parseInt(typed, 10)];
      return { kind: !option ? "unchosen" : option.isRight ? "right" : "wrong", because: option?.because };
    }
    const { given, isRight, because } = judgeNumber(marking, typed, await this.#owned());
    return { kind: Number.isNaN(given) ? "notNumber" : isRight ? "right" : "wrong", because };
  }

  /** Shows that some work is under way, and then its verdict, unless other work has been begun since. */
  async #attempt(work: () => Promise<Verdict | undefined>): Promise<void> {
    const [check, edits] = [++this.#checks, this.#edits];
    this.#verdict = { kind: "working" };
    this.#changed();
    const verdict = await work().catch((error: Error): Verdict => ({ kind: "failed", problem: error.message }));
    if (check === this.#checks) {
      this.#verdict = verdict;
      if (edits !== this.#edits) this.#edited();
    }
    this.#changed();
  }

  async #reveal(): Promise<undefined> {
    const { solution, marking } = this.#block;
    const erasures = this.#erasures;
    const worked = solution?.html(await this.#owned()) ?? (marking.type === "program" ? "" : undefined);
    if (erasures === this.#erasures) this.#solution = worked;
  }

  async #check(): Promise<Verdict> {
    const [{ id, marking }, typed, erasures] = [this.#block, this.#answer, this.#erasures];
    const verdict = await this.#judge(marking, typed);
    if (verdict.kind !== "right" || erasures !== this.#erasures) return verdict;
    const answer = marking.type === "choice" ? (marking.options[Number(typed)]?.text ?? "") : typed;
    this.#marks.mark(id, true);
    this.#solvedBy.update(() => ({ version: 1, answer }));
    await this.#reveal();
    return verdict;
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
    const give = (typed: string) => {
      this.#typed = typed;
      if (marking.type === "number") this.#lastTyped.update(() => ({ version: 1, answer: typed }));
      this.#edited();
    };
    if (marking.type === "written") return html`<p class="on-paper" lang="en">${text.onPaper}</p>`;
    if (marking.type === "number") return numberField(this.#answer, give);
    const option = ({ html: label }: { html: string }, index: number) =>
      html`<label><input type="radio" name="answer" value=${index} .checked=${live(this.#answer === String(index))} @change=${() => give(String(index))} /><span>${unsafeHTML(label)}</span></label>`;
    return html`<div class="options" role="radiogroup" aria-label=${text.answer}>${marking.options.map(option)}</div>`;
  }

  /** The points to look for in one's own work. It is solved when all of them are ticked. */
  #rubric(points: { html: string }[], isSolved: boolean) {
    const tick = ({ currentTarget }: Event) => {
      const boxes = [...(currentTarget as Element).querySelectorAll("input")];
      if (boxes.every(({ checked }) => checked)) this.#marks.mark(this.#block.id, true);
      this.#changed();
    };
    const point = ({ html: label }: { html: string }) =>
      html`<label><input type="checkbox" ?checked=${isSolved} /><span>${unsafeHTML(label)}</span></label>`;
    return html`<fieldset class="rubric" @change=${tick}><legend lang="en">${text.rubric}</legend>${points.map(point)}</fieldset>`;
  }

  view(number: number) {
    const { id, ask, hints, marking } = this.#block;
    const program = marking.type === "program" ? solutionOf(marking.task) : undefined;
    const solution = this.#block.solution ?? program;
    const isSolved = this.#marks.of(id) === true;
    const check = (event: SubmitEvent) => {
      event.preventDefault();
      this.#attempt(() => this.#check());
    };
    // Whoever has solved it need not go through the hints to see the solution again.
    const hasHint = this.#hints < hints.length && !(isSolved && solution && this.#solution === undefined);
    const hint = () => {
      if (hasHint) this.#hints++;
      else this.#attempt(() => this.#reveal());
      this.#changed();
    };
    const help = hasHint ? text.hint(this.#hints) : solution && text.solution;
    if (marking.type === "goal") this.#followFigure(marking.goal);
    const verdict = this.#verdict;
    return html`<section class="box exercise ${isSolved ? "solved" : ""}">
      <h3 lang="en">${text.title(number, isSolved)}</h3><div class="prose">${unsafeHTML(ask)}</div>
      <form @submit=${check}>
        ${this.#answerField()}
        <div class="buttons" lang="en">
          ${marking.type === "written" ? nothing : html`<button class="primary">${text.check}</button>`}
          ${hints.length > 0 || solution ? html`<button type="button" aria-disabled=${!help || this.#solution !== undefined} @click=${() => help && hint()}>${help ?? text.noMoreHints}</button>` : nothing}
        </div>
      </form>
      ${marking.type === "number" ? numberNotes(this.#answer, marking.within) : nothing}
      <p class="verdict prose ${verdict?.kind}" role="status">${verdict && html`<b lang="en">${text.verdicts[verdict.kind]}</b> ${unsafeHTML(verdict.because)}${verdict.problem}`}</p>
      ${this.#pad?.results}
      <div class="hints prose" aria-live="polite">${hints.slice(0, this.#hints).map((hint) => unsafeHTML(hint))}${this.#solution === undefined ? nothing : html`<div class="solution">${unsafeHTML(this.#solution)}${marking.type === "written" ? this.#rubric(marking.rubric, isSolved) : nothing}${program && html`<details><summary lang="en">${text.ourProgram}</summary><pre tabindex="0" dir="ltr"><code>${program}</code></pre></details>`}</div>`}</div>
    </section>`;
  }
}
