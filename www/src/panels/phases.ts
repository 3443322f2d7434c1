// The model's formula, and its phases with the one under way highlighted.
import { html } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { frame, type Panel } from "../draw/panel.ts";
import { modelFormula, narrate, phasesOf, phaseText } from "../models/hamming/phases.ts";

export const phases: Panel = ({ snapshot }) => {
  const { status, settings } = snapshot;
  // The formulas are our own, typeset when the site is built.
  const rows = phasesOf(settings).map(
    ({ phase, name, formula }) => html`
      <li aria-current=${phase === status.phase && !status.done ? "step" : "false"}>
        <b>${name}</b><span>${unsafeHTML(formula)}</span>
      </li>
    `,
  );
  return frame(
    {
      name: "phases",
      title: phaseText.title(settings),
      aside: html`<span class="key">${phaseText.aside(status)}</span>`,
    },
    html`
      <div class="model">${modelFormula(settings).map((formula) => html`<span>${unsafeHTML(formula)}</span>`)}</div>
      <ol>${rows}</ol>
      <p class="narration">${narrate(snapshot)}</p>
    `,
  );
};
