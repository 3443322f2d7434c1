// The model's formula, and its phases with the one under way highlighted.
import { html } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { frame, type Panel } from "../draw/panel.ts";
import { modelOf } from "../models/index.ts";

export const phases: Panel = ({ snapshot }) => {
  const { status, settings } = snapshot;
  const { title, algorithm } = modelOf(settings);
  // The formulas are safe to insert as HTML, because they are our own and are typeset when the site is built.
  const rows = algorithm
    .phases(settings)
    .filter((row) => row !== false)
    .map(
      ({ phase, name, formula }) => html`
      <li aria-current=${phase === status.phase && !status.done ? "step" : "false"}>
        <b>${name}</b><span>${unsafeHTML(formula)}</span>
      </li>
    `,
    );
  return frame(
    {
      name: "phases",
      title,
      aside: html`<span class="key">${algorithm.summary(snapshot)}</span>`,
    },
    html`
      <div class="model">${algorithm.equations(settings, snapshot).map((formula) => html`<span>${unsafeHTML(formula)}</span>`)}</div>
      <ol>${rows}</ol>
      <p class="narration">${algorithm.narrate(snapshot)}</p>
    `,
  );
};
