// The first rows of a file as they were written, and the part that each column plays.
import type { ColumnDescription, FileDescription } from "hidden-bits";
import { html, nothing } from "lit";
import type { FileReview } from "../protocol/import.ts";
import { isEdgeList, ROLES, type Role, usedColumns, withRole } from "../protocol/import-choices.ts";
import { shortened } from "../util/shorten.ts";
import { select } from "./fields.ts";
import { columnsText as text } from "./text.ts";

const COLUMNS_ON_A_PAGE = 120;
/** About as many letters as fit in a heading, after its number. */
const LONGEST_NAME = 18;

export interface ColumnsInput {
  review: FileReview;
  page: number;
  setPage(page: number): void;
  setRoles(roles: Role[]): void;
}

/** The columns in use whose values cannot be read as cells. The two ends of an edge are names, so any value will do. */
export function unreadableColumns({ description, roles }: FileReview): number[] {
  if (roles.includes("undecided")) return [];
  return usedColumns(description, roles)
    .slice(isEdgeList(description) ? 2 : 0)
    .filter((column) => !description.columns[column]?.fits);
}

function offeredRoles(description: FileDescription): readonly Role[] {
  if (isEdgeList(description)) return ["use", "ticks", "ignore"];
  if (description.arrangement === "baskets") return ["use", "counts", "id", "label", "ignore"];
  return ROLES.filter((role) => role !== "undecided" && (role !== "counts" || description.arrangement === "table"));
}

function rangeForm({ review: { description, roles }, setRoles }: ColumnsInput) {
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const from = Number(form.get("from"));
    const to = Number(form.get("to"));
    const role = (event.submitter as HTMLButtonElement).value as Role;
    setRoles(withRole(roles, role, (column) => column + 1 >= Math.min(from, to) && column < Math.max(from, to)));
  };
  const most = description.columns.length;
  const end = (name: string, label: string, value: number) =>
    html`<label>${label} <input name=${name} type="number" required min="1" max=${most} value=${value} /></label>`;
  return html`<form class="buttons" aria-label=${text.many} @submit=${onSubmit}>
    ${end("from", text.from, 1)} ${end("to", text.to, most)}
    <button value="ignore">${text.roles.ignore}</button><button value="use">${text.roles.use}</button>
    ${offeredRoles(description).includes("categories") ? html`<button value="categories">${text.roles.categories}</button><button value="ticks">${text.roles.ticks}</button>` : nothing}
  </form>`;
}

export function columnsView(input: ColumnsInput) {
  const { review, page, setPage, setRoles } = input;
  const { columns } = review.description;
  const { roles } = review;
  const unreadable = new Set(unreadableColumns(review));
  const pages = Array.from({ length: Math.ceil(columns.length / COLUMNS_ON_A_PAGE) }, (_, index) => {
    const first = index * COLUMNS_ON_A_PAGE;
    return [index, text.page(first + 1, Math.min(first + COLUMNS_ON_A_PAGE, columns.length))] as const;
  });
  const first = Math.min(page, pages.length - 1) * COLUMNS_ON_A_PAGE;
  const offered = offeredRoles(review.description).map((role) => [role, text.roles[role]] as const);
  const cells = (draw: (column: ColumnDescription, at: number, className: string) => unknown) =>
    columns
      .slice(first, first + COLUMNS_ON_A_PAGE)
      .map((column, index) =>
        draw(column, first + index, unreadable.has(first + index) ? "unfit" : (roles[first + index] ?? "")),
      );
  const names = shortened(
    columns.slice(first, first + COLUMNS_ON_A_PAGE).map(({ name }) => name),
    LONGEST_NAME,
  );
  // A name that is known by its start stays whole, and the style sheet cuts it to fit.
  const heading = (name: string, short = name) => (name.startsWith(short.slice(0, -1)) ? name : short);
  const roleOf = ({ name }: ColumnDescription, at: number) =>
    select<Role>(
      `role-${at + 1}`,
      roles[at] === "undecided" ? [["undecided", text.roles.undecided] as const, ...offered] : offered,
      roles[at] ?? "ignore",
      (role) => setRoles(withRole(roles, role, (column) => column === at)),
      text.roleOf(name),
    );
  return html`
    <div class="sheet" tabindex="0" role="group" aria-label=${text.title}>
      <table>
        <thead>
          <tr>${cells(({ name }, at, className) => html`<th scope="col" class=${className} title=${name}><small>${at + 1}</small>${name === String(at + 1) ? nothing : heading(name, names[at - first])}</th>`)}</tr>
          <tr>${cells((column, at, className) => html`<td class=${className}>${roleOf(column, at)}</td>`)}</tr>
          <tr class="summary" ?hidden=${review.description.arrangement === "baskets"}>${cells((column, _, className) => html`<td class=${className}>${text.summary(column)}</td>`)}</tr>
        </thead>
        <tbody>
          ${columns[0]?.first.map((_, row) => html`<tr>${cells((column, _, className) => html`<td class=${className}>${column.first[row]?.slice(0, 40)}</td>`)}</tr>`)}
        </tbody>
      </table>
    </div>
    <div class="beneath">
      ${columns.length > 4 ? rangeForm(input) : nothing}
      ${pages.length > 1 ? select("page", pages, page, setPage, text.shown) : nothing}
    </div>
  `;
}
