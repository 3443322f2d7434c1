// The panels about where the data comes from.
import { html, nothing } from "lit";
import { fileButton, type Panel } from "../draw/panel.ts";
import { entryOf } from "../protocol/catalogue.ts";
import { dataNotes, originText } from "./data-text.ts";
import { tablePanels } from "./flow.ts";

/** Where the data comes from. For a data set that is not shipped, the way to open the real one. */
export const origin: Panel = ({ snapshot: { settings, rows }, openFile }) => {
  const entry = entryOf(settings);
  const { own, file } = settings;
  if (own) {
    return html`<p class="origin">
      <b>${originText.own(own)}</b> ${dataNotes.own} ${rows < own.rows ? originText.spread(rows) : nothing}
      <a href="#data?change=${own.id}">${originText.change}</a>
    </p>`;
  }
  if (!("fitted" in entry)) return html`<p class="origin">${dataNotes[settings.dataset]}</p>`;
  return html`<p class="origin">
    <b>${file ? originText.real(file.name) : originText.simulated}</b> ${dataNotes[settings.dataset]}
    <a href=${entry.address} target="_blank" rel="noreferrer">${new URL(entry.address).host}</a>.
    ${fileButton(originText.open, openFile)}
  </p>`;
};

export const shipped: Panel = (input) => {
  const { truth, columnNames } = input.snapshot;
  return truth && columnNames ? html`${tablePanels(() => input.choose({}))?.shippedFeatures(input)}` : nothing;
};
