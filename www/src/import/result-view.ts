// What the model will see of a source, any problems with that, and the buttons that fit a model to it.
import { html, nothing } from "lit";
import { chances } from "../draw/colours.ts";
import { colourKey } from "../draw/panel.ts";
import { rowsView } from "../draw/rows.ts";
import type { FileReview } from "../protocol/import.ts";
import { withRole } from "../protocol/import-choices.ts";
import type { ModelName } from "../protocol/models.ts";
import { unreadableColumns } from "./columns-view.ts";
import type { Offer } from "./doubts.ts";
import { fitButtons } from "./fit-buttons.ts";
import type { ImportJob } from "./import-job.ts";
import { offersFor } from "./offers.ts";
import { importText as text } from "./text.ts";

const offerView = (job: ImportJob, { reason, actions }: Offer) =>
  html`<div class="offer">
    <p>${reason}</p>
    <div class="buttons">${actions.map(([label, change]) => html`<button @click=${() => job.choose(change)}>${label}</button>`)}</div>
  </div>`;

export function resultView(job: ImportJob, review: FileReview, fit: (model?: ModelName) => void) {
  const { preview, problem, roles, description } = review;
  const unreadable = unreadableColumns(review);
  const leaveOut = () => job.choose({ roles: withRole(roles, "ignore", (column) => unreadable.includes(column)) });
  const names = (columns: number[]) => columns.map((column) => description.columns[column]?.name ?? "");
  const numbers = unreadable.filter((column) => description.columns[column]?.span?.some((end) => end < 0 || end > 1));
  const ignored = roles.flatMap((role, at) =>
    role === "ignore" && description.columns[at]?.holds !== "nothing" ? [at] : [],
  );
  const offers = offersFor(review, job.choices);
  const passedOver = ignored.filter((column) => description.columns[column]?.holds === "text").length;
  const isMostlyText = preview && passedOver > 1 && 2 * passedOver > roles.length;
  const canLeaveOut = unreadable.length > 0 && unreadable.length < roles.filter((role) => role === "use").length;
  // The preview of a large file sees only its first rows. A filter that matches none of those may match later ones.
  const mayStillRead =
    !review.whole &&
    !roles.includes("undecided") &&
    unreadable.length === 0 &&
    job.choices.filters.some(({ text }) => text !== "");
  const isReadable = preview !== undefined || mayStillRead;
  const isBits = preview?.isBits ?? mayStillRead;
  const buttons = fitButtons.map(
    ({ model, label, needsBits }) =>
      html`<button class=${model ? "" : "primary"} ?disabled=${!(needsBits ? isBits : isReadable) || job.progress} @click=${() => fit(model)}>${label}</button> `,
  );
  const bitsNotes = fitButtons.map(({ needsBits }) => needsBits && html`<p class="caption">${needsBits}</p>`);
  return html`<section class="panel result" aria-label=${text.result}>
    <header><h2>${text.result}</h2>${preview ? colourKey(chances, preview.missing > 0) : nothing}</header>
    ${preview ? rowsView({ ...preview, description: text.previewed(preview), values: preview.shown, colours: chances }) : nothing}
    <div class="verdict ${preview ? "" : "question"}" role="status">
      <p>${preview ? text.previewed(preview) : problem}</p>
      ${numbers.length > 0 ? html`<p>${text.unreadableColumns(names(numbers), description.columns.length === 2)}</p>` : nothing}
      ${isMostlyText ? html`<p><b>${text.mostlyText(passedOver, roles.length)}</b></p>` : nothing}
      ${preview ? description.scales.map((steps) => html`<p class="caption">${text.scale(steps)}</p>`) : nothing}
      ${preview && ignored.length > 0 ? html`<p class="caption">${text.ignored(names(ignored))}</p>` : nothing}
      ${preview?.constant.length ? html`<p class="caption">${text.constant(preview.constant)}</p>` : nothing}
      ${canLeaveOut ? html`<button @click=${leaveOut}>${text.leaveOut(unreadable.length)}</button>` : nothing}
    </div>
    ${offers.map((offer) => offerView(job, offer))}
    <div class="buttons fits">${buttons}</div>
    ${preview?.isBits === false ? bitsNotes : nothing}
  </section>`;
}
