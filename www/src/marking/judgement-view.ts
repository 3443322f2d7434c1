// The lecturer's controls for one answer: its rubric, its points and a comment.
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Judgement } from "../storage/records.ts";
import { basisOf, earnedBeforeOverride, isOverrideStale, type Mark } from "./paper.ts";
import { markingText } from "./text.ts";

const text = markingText.judgement;

export type Judge = (mark: Mark, change: Judgement) => void;

function rubricView(mark: Mark, judge: Judge) {
  const { marking } = mark.question;
  if (marking.type !== "written" || mark.outcome !== "written") return nothing;
  const has = (point: string) => mark.judgement?.ticks?.[point] === true;
  const tick = (isTicked: (point: string) => boolean) =>
    judge(mark, { ticks: Object.fromEntries(marking.rubric.map(({ text }) => [text, isTicked(text)])) });
  const point = ({ text: own, html: label, worth }: (typeof marking.rubric)[number]) =>
    html`<label><input type="checkbox" .checked=${live(has(own))} @change=${() => tick((point) => has(point) !== (point === own))} /><span>${unsafeHTML(label)}</span><b>${worth}</b></label>`;
  return html`<fieldset class="rubric"><legend>${text.rubric}</legend>${marking.rubric.map(point)}
    <div class="buttons"><button type="button" @click=${() => tick(() => true)}>${text.all}</button><button type="button" @click=${() => tick(() => false)}>${text.none}</button></div></fieldset>`;
}

/** A browser's own field for numbers can drop a decimal comma, and take 0,5 for 5. What is no number gives NaN. */
function pointsIn(typed: string): number | undefined {
  const number = typed.trim().replace(",", ".");
  return number === "" ? undefined : /^[\d.]+$/.test(number) ? Number(number) : Number.NaN;
}

/** Says whether every override around a button has been taken, and shows the first that has not. */
export const mayLeave = ({ target }: Event) =>
  [...((target as Element).closest("dialog")?.querySelectorAll("input") ?? [])].every((field) =>
    field.reportValidity(),
  );

export function judgementView(mark: Mark, judge: Judge) {
  const { name, question, judgement = {} } = mark;
  const give = (points: number | undefined) => judge(mark, { points, basis: basisOf(mark) });
  const [isStale, current] = [isOverrideStale(mark), isOverrideStale(mark) ? undefined : judgement.points];
  // Each key is kept. On the way to a refused 25 comes a 2, which must not stay, so what was there before comes back.
  const override = ({ target }: Event) => {
    const field = target as HTMLInputElement;
    const isPossible = (pointsIn(field.value) ?? 0) <= question.points;
    field.setCustomValidity(isPossible ? "" : text.notPoints(question.points));
    give(pointsIn(isPossible ? field.value : field.defaultValue));
  };
  const settle = ({ target }: Event) => {
    const field = target as HTMLInputElement;
    if (field.reportValidity()) field.defaultValue = field.value;
  };
  const follow = (element?: Element) => {
    const field = element as HTMLInputElement | undefined;
    if (field?.validity.valid && pointsIn(field.value) !== current)
      field.value = field.defaultValue = String(current ?? "");
  };
  const comment = ({ target }: Event) => judge(mark, { comment: (target as HTMLTextAreaElement).value });
  return keyed(
    name,
    html`${rubricView(mark, judge)}
      ${isStale ? html`<p class="notice alarm buttons">${text.stale(judgement.points ?? 0)} <button type="button" @click=${() => give(undefined)}>${text.dropOverride}</button></p>` : nothing}
      <div class="judgement">
      <label class="answer">${text.points}<input inputmode="decimal" autocomplete="off" placeholder=${earnedBeforeOverride(mark) ?? ""} ${ref(follow)} @input=${override} @change=${settle} /></label>
      <label class="writing">${text.comment}<textarea rows="2" dir="auto" .value=${judgement.comment ?? ""} @input=${comment}></textarea></label></div>`,
  );
}
