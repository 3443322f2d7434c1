// The card that says what is still to be marked, and exports what has been.
import { html, nothing } from "lit";
import { pointsOf } from "../homework/homework.ts";
import { saveFile } from "../storage/save-file.ts";
import { withCore } from "../toys/toy-state.ts";
import { feedbackOf } from "./feedback.ts";
import { gradebookOf } from "./gradebook.ts";
import { keepRun } from "./kept-marking.ts";
import type { Marker } from "./marker.ts";
import { standingOf, totalOf } from "./paper.ts";
import { marksAsCsv } from "./register.ts";
import { runPrograms, unrunIn } from "./run-programs.ts";
import { markingText } from "./text.ts";

const text = markingText.marks;

interface Host {
  attempt(work: Promise<unknown>): unknown;
  goThrough(question: number): void;
}

export function marksView(marker: Marker, { attempt, goThrough }: Host) {
  const { key, classList, running } = marker;
  const { papers, unmarked } = marker.register;
  const missing = unmarked > 0 ? html`<b>${text.unmarked(unmarked)}</b>` : undefined;
  if (!key || papers.length === 0) return html`<section><h2>${text.title}</h2><p>${missing ?? text.none}</p></section>`;
  const marks = papers.flatMap(({ marks }) => marks);
  const [unrun, unread] = [papers.flatMap(unrunIn).length, marks.filter((mark) => standingOf(mark) === "unjudged")];
  const run = marks.filter(
    ({ question, outcome }) => question.marking.type === "program" && /right|wrong/.test(outcome),
  );
  const mean = papers.reduce((sum, paper) => sum + (totalOf(paper) ?? 0), 0) / papers.length;
  const isMarked = unrun + unread.length === 0;
  const saveCsv = (name: string, csv: string) =>
    saveFile(new Blob([csv], { type: "text/csv" }), `${key.title} ${name}`, "csv");
  const saveMarks = async () => saveCsv("marks", await withCore((core) => marksAsCsv(papers, core)));
  const saveFeedback = ({ target }: Event) => {
    const withSolutions = (target as Element).closest("section")?.querySelector("input")?.checked === true;
    saveFile(feedbackOf(papers, key, withSolutions, marker.classList), `${key.title} feedback`, "zip");
  };
  const last = isMarked && !missing ? "primary" : "";
  const areWritten = unread.every(({ outcome }) => outcome === "written");
  const firstUnread = Math.min(...unread.map(({ question }) => key.questions.indexOf(question)));
  return html`<section><h2>${text.title}</h2>
    <p role="status" aria-busy=${running !== undefined}>${missing ?? (isMarked ? text.done : nothing)} ${isMarked ? text.mean(mean, pointsOf(key.questions)) : nothing}
      ${unrun > 0 ? text.toRun(unrun) : nothing} ${unread.length > 0 ? text.toRead(unread.length) : nothing}</p>
    ${running && html`<progress aria-label=${text.progress} value=${run.length} max=${run.length + unrun}></progress>`}
    <div class="chips">
      ${unrun > 0 ? html`<button class="primary" @click=${() => (running ? running.abort() : attempt(marker.runPrograms(runPrograms, keepRun)))}>${running ? text.stop : text.run}</button>` : nothing}
      ${unread.length > 0 ? html`<button class="primary" aria-haspopup="dialog" @click=${() => goThrough(firstUnread)}>${text.read(areWritten)}</button>` : nothing}
      ${classList && html`<button class=${last} @click=${() => saveCsv("gradebook", gradebookOf(classList, key, papers))}>${markingText.gradebook.export[classList.layout]}</button>`}
      <button class=${classList ? "" : last} @click=${() => attempt(saveMarks())}>${text.export}</button>
      <button @click=${saveFeedback}>${markingText.feedback.save}</button></div>
    <label class="tick"><input type="checkbox" /> ${markingText.feedback.withSolutions}</label></section>`;
}
