// One lesson: a card with the text of the present part, beside the stage, which is the live figure that it is about.
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { lessons } from "../lessons/index.ts";
import type { Lesson, Part, Prediction, StageSetup } from "../lessons/lesson.ts";
import { queryOf } from "../protocol/link.ts";
import { startOf } from "../protocol/run.ts";
import { ExerciseView } from "./exercise-view.ts";
import type { Progress } from "./progress.ts";
import { prose } from "./prose.ts";
import { makeStage, type Stage } from "./stages.ts";
import { courseText as text } from "./text.ts";

/** The width at which course.css moves the stage from beside the card to beneath it. */
const STACKED = "(max-width: 60rem)";

export const addressOf = (lesson: Lesson, part = 0) =>
  `#course?lesson=${lesson.id}${part > 0 ? `&part=${part + 1}` : ""}`;

export class LessonView {
  readonly lesson: Lesson;
  readonly #progress: Progress;
  readonly #changed: () => void;
  #index = 0;
  #stage: (Stage & { name: string }) | undefined;
  #exercise: ExerciseView | undefined;
  /** This is set once the reader has predicted and the experiment has started. It gains an outcome when that ends. */
  #trial: { outcome?: ReturnType<Prediction["outcome"]> } | undefined;

  constructor(lesson: Lesson, progress: Progress, changed: () => void) {
    this.lesson = lesson;
    this.#progress = progress;
    this.#changed = changed;
  }

  get #part(): Part {
    return this.lesson.parts[this.#index] as Part;
  }

  /** Shows a part. If it uses the same stage as the part before, the stage keeps its state. */
  show(index: number): void {
    this.#index = index;
    this.#trial = undefined;
    const { stage: name, exercise } = this.#part;
    this.#exercise = exercise && new ExerciseView(exercise, this.#changed);
    if (this.#stage?.name !== name)
      this.#stage = { name, ...makeStage(name, this.lesson.stages[name] as StageSetup, this.#changed) };
  }

  #prediction({ options, outcome }: Prediction) {
    const predicted = this.#progress.of(this.lesson, this.#index);
    if (this.#trial) this.#trial.outcome ??= outcome(this.#stage?.stageState() ?? {});
    const result = this.#trial?.outcome;
    const predict = (option: number) => {
      this.#progress.mark(this.lesson, this.#index, option);
      this.#stage?.run();
      this.#trial = {};
      if (matchMedia(STACKED).matches) this.#stage?.element.scrollIntoView();
      this.#changed();
    };
    const button = (option: string, index: number) =>
      html`<button aria-pressed=${index === predicted} class=${index === result?.option ? "came-true" : ""} @click=${() => predict(index)}>${option}</button>`;
    const verdict =
      result &&
      html`<b>${result.option === predicted ? text.asPredicted : text.surprise(options[result.option] ?? "")}</b> ${result.text}`;
    return html`<div class="options" role="group" aria-label=${text.predict}>${options.map(button)}</div>
      <p class="verdict" role="status">${verdict ?? (this.#trial ? text.running : predicted === undefined ? nothing : text.predictedBefore)}</p>`;
  }

  #navigation() {
    const { lesson } = this;
    const index = this.#index;
    const next = lessons[lessons.indexOf(lesson) + 1];
    const dot = (part: Part, at: number) => {
      const done = this.#progress.of(lesson, at) !== undefined;
      return html`<a href=${addressOf(lesson, at)} class=${done ? "done" : ""} aria-current=${at === index ? "step" : "false"}
        aria-label=${text.part(at, part, done)}>${at + 1}</a>`;
    };
    const [address, label] =
      index + 1 < lesson.parts.length
        ? [addressOf(lesson, index + 1), text.next]
        : next
          ? [addressOf(next), text.nextLesson]
          : ["#course", text.finish];
    return html`<nav aria-label=${text.parts}>${lesson.parts.map(dot)}<a class="next" href=${address}>${label}</a></nav>`;
  }

  view() {
    const { lesson } = this;
    const index = this.#index;
    const part = this.#part;
    const stage = this.#stage;
    const mark = this.#progress.of(lesson, index);
    const veiled = part.predict !== undefined && mark === undefined;
    const revealsAnswer =
      veiled && !("oneRow" in (lesson.stages[part.stage] ?? {})) && stage?.stageState().figures !== undefined;
    const point = stage?.point() ?? (lesson.lab && startOf(lesson.lab));
    const solved = () => this.#progress.mark(lesson, index, true);
    return html`<div class="lesson">
      <section class="card" aria-labelledby="lesson-title">
        <p class="crumbs"><a href="#course">${text.title}</a> · ${text.lessonOf(lessons.indexOf(lesson), lessons.length)}</p>
        <h1 id="lesson-title">${lesson.title}</h1>
        ${keyed(
          index,
          html`<h2 tabindex="-1">${text.kind(part)}</h2>${prose(part.text)} ${part.predict && this.#prediction(part.predict)}
            ${this.#exercise?.view(() => stage?.stageState() ?? {}, mark === true, solved)}`,
        )}
        ${this.#navigation()}
        ${point ? html`<a class="to-lab" href="#lab?${queryOf(point.run, point)}">${text.openInLab}</a>` : nothing}
      </section>
      <div class="stage-frame">
        <div class="stage-body ${revealsAnswer ? "hidden" : ""}" ?inert=${veiled}>${stage?.element}</div>
        ${veiled ? html`<p class="veil">${text.predictFirst}</p>` : nothing}
        ${this.#trial?.outcome && html`<p class="echo" aria-hidden="true">${text.echo(this.#trial.outcome.option === mark)}</p>`}
      </div>
    </div>`;
  }
}
