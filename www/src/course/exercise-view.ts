// An exercise: its answer, checked against what the stage shows, and its hints.
import { html, nothing } from "lit";
import type { Exercise, StageState } from "../lessons/lesson.ts";
import { prose } from "./prose.ts";
import { exerciseText as text } from "./text.ts";

type Verdict = keyof typeof text.verdicts;

/**
 * Reads a decimal, a fraction or a percentage. A comma is taken as a decimal point, unless the right answer is 1,000 or
 * more, in which case it separates the thousands.
 */
function readNumber(typed: string, { inPercent }: Exercise, wanted = 0): number {
  const plain = typed
    .replace("−", "-")
    .replace("%", "")
    .replaceAll(",", wanted >= 1000 ? "" : ".");
  const [top = Number.NaN, bottom = 1] = plain
    .split("/")
    .map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
  return top / bottom / (typed.includes("%") && !inPercent ? 100 : 1);
}

function judge(exercise: Exercise, stageState: StageState, typed: string): Verdict {
  if ("task" in exercise) {
    const done = exercise.task(stageState);
    return done === undefined ? "early" : done ? "right" : "undone";
  }
  const [wanted, within] =
    "number" in exercise ? [exercise.number(stageState), exercise.within] : [exercise.choice(stageState), 0];
  const given = readNumber(typed, exercise, wanted);
  if (Number.isNaN(given)) return "number" in exercise ? "notNumber" : "unchosen";
  return wanted === undefined ? "early" : Math.abs(given - wanted) <= within ? "right" : "wrong";
}

export class ExerciseView {
  readonly #exercise: Exercise;
  readonly #changed: () => void;
  #hints = 0;
  #verdict: Verdict | undefined;

  constructor(exercise: Exercise, changed: () => void) {
    this.#exercise = exercise;
    this.#changed = changed;
  }

  #answerField() {
    const exercise = this.#exercise;
    if ("task" in exercise) return nothing;
    if ("number" in exercise)
      return html`<label class="answer">${text.answer} <input name="answer" inputmode="decimal" autocomplete="off" /></label>`;
    const option = (option: string, index: number) =>
      html`<label><input type="radio" name="answer" value=${index} /> ${option}</label>`;
    return html`<div class="options" role="radiogroup" aria-label=${text.answer}>${exercise.options.map(option)}</div>`;
  }

  view(stageState: () => StageState, wasSolved: boolean, solved: () => void) {
    const { hints, notYet } = this.#exercise;
    const check = (event: SubmitEvent) => {
      event.preventDefault();
      this.#verdict = judge(
        this.#exercise,
        stageState(),
        String(new FormData(event.target as HTMLFormElement).get("answer") ?? ""),
      );
      if (this.#verdict === "right") solved();
      this.#changed();
    };
    const hint = () => {
      this.#hints = Math.min(this.#hints + 1, hints.length);
      this.#changed();
    };
    const verdict = this.#verdict && ((this.#verdict === "early" && notYet) || text.verdicts[this.#verdict]);
    return html`<form @submit=${check}>
        ${this.#answerField()}
        <div class="buttons">
          <button class="primary">${text.check}</button>
          <button type="button" aria-disabled=${this.#hints === hints.length} @click=${hint}>${text.hint(this.#hints, hints.length)}</button>
        </div>
      </form>
      <p class="verdict ${this.#verdict ?? (wasSolved ? "right" : "")}" role="status">${verdict ?? (wasSolved ? text.solvedBefore : nothing)}</p>
      <div class="hints" aria-live="polite">${hints.slice(0, this.#hints).map(prose)}</div>`;
  }
}
