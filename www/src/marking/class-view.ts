// What the class list shows: who has handed nothing in, and whose hand-in needs a look.
import { html, nothing } from "lit";
import { type ClassList, disagrees, lacksZeros, personOf, personWith, submitterOf } from "./class-list.ts";
import type { Collected } from "./collect.ts";
import type { Paper } from "./paper.ts";
import { markingText } from "./text.ts";

const text = markingText.classList;

export function classView(list: ClassList, papers: Paper[], files: Collected[]) {
  const owned = papers.map((paper) => ({ paper, person: paper.person }));
  const [marked, handedIn] = [
    owned.map(({ person }) => person),
    files.map((file) => "handIn" in file && personOf(list, file)),
  ];
  const group = (kind: string, title: (count: number) => string, rows: (readonly [string, string])[]) =>
    rows.length > 0
      ? html`<h2>${title(rows.length)}</h2><ul class="set-aside ${kind}">${rows.map(([who, what]) => html`<li><b><bdi>${who}</bdi></b><span>${what}</span></li>`)}</ul>`
      : nothing;
  const missing = list.people
    .filter((person) => !marked.includes(person))
    .map((person) => [person.name, handedIn.includes(person) ? text.setAside : (person.ids[0] ?? "")] as const);
  const disagreeing = owned.flatMap(({ paper, person }) => {
    const { id } = paper.handIn.student;
    const said =
      person && disagrees(list, person, paper) && text.typed(id, person.ids[0] ?? "", personWith(list, id)?.name);
    return said ? [[person.name, said] as const] : [];
  });
  const strangers = owned.flatMap(({ paper: { path, handIn }, person }) => {
    const listed = !submitterOf(list, path) && personWith(list, handIn.student.id);
    return person
      ? []
      : [[path, `${listed ? text.notTheirs(handIn.student, listed.name) : ""} ${text.stranger}`] as const];
  });
  const [shortened] = owned.flatMap(({ paper, person }) => {
    const { id } = paper.handIn.student;
    return person && lacksZeros(person, id) ? [id] : [];
  });
  return [
    shortened ? html`<p class="notice alarm">${text.lostZeros(shortened)}</p>` : nothing,
    group("missing", text.missing, missing),
    group("disagreeing", text.disagreeing, disagreeing),
    group("strangers", text.strangers, strangers),
  ];
}
