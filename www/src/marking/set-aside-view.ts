// What the lecturer has to settle: changes to the assignment, and the files that do not count.
import { html, nothing } from "lit";
import { plural } from "../util/format.ts";
import type { Change } from "./changes.ts";
import type { Unread } from "./collect.ts";
import type { Paper } from "./paper.ts";
import type { Register } from "./register.ts";
import { markingText } from "./text.ts";
import { compared } from "./words.ts";

const marked = (one: string, other: string) =>
  compared(one, other).map(({ word, isOwn }) => (isOwn ? html`<mark>${word}</mark>` : word));

export function changesView(changes: Register["changes"], accept: (change: Change) => void) {
  const text = markingText.changes;
  const wordingView = ({ wording }: Change) =>
    wording &&
    html`<dl class="asked"><dt>${text.before}</dt><dd>${marked(wording.before, wording.after)}</dd><dt>${text.after}</dt><dd>${marked(wording.after, wording.before)}</dd></dl>`;
  const row = ({ change, papers }: Register["changes"][number]) =>
    html`<li><b>${papers.length > 1 ? plural(papers.length, "hand-in") : papers[0]?.path}</b><div>${change.about}${wordingView(change)}</div>
      <button @click=${() => accept(change)}>${text.accept(papers.length)}</button></li>`;
  return changes.length > 0 ? html`<h2>${text.title}</h2><ul class="set-aside">${changes.map(row)}</ul>` : nothing;
}

export function setAsideView(
  unread: Unread[],
  papers: Register["setAside"],
  { choose, useAsKey }: { choose(paper: Paper): void; useAsKey(file: File): void },
) {
  const text = markingText.setAside;
  const rows = [
    ...unread.map(
      ({ path, problem, lesson }) =>
        html`<li><b>${path}</b><span>${problem}</span>${lesson && html`<button @click=${() => useAsKey(lesson)}>${text.useAsKey}</button>`}</li>`,
    ),
    ...papers.map(
      ({ paper, reason }) =>
        html`<li><b>${paper.path}</b><span>${reason}</span><button @click=${() => choose(paper)}>${text.markAnyway}</button></li>`,
    ),
  ];
  return rows.length > 0 ? html`<h2>${text.title(rows.length)}</h2><ul class="set-aside">${rows}</ul>` : nothing;
}
