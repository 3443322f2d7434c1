// One pixel, weight or hidden bit: its formula, with every number filled in.
import type { Guess, Sum, Variable } from "hidden-bits";
import { html, LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { frame, type PanelInput } from "../draw/panel.ts";
import type { Descriptor, Explanations } from "../models/common/descriptor.ts";
import { descriptors, modelOf } from "../models/index.ts";
import type { Inspection, Snapshot } from "../protocol/snapshot.ts";
import { expression, figure, inspectorText as text } from "./inspector-text.ts";

/** A long sum shows this many terms at first, and as many again at each press of "Show more". */
const TERMS_AT_ONCE = 400;
const KINDS = ["cell", "weight", "bit"] as const;

const explanations = new Map<Descriptor, Explanations>();

class Inspector extends LitElement {
  static override properties = { input: { attribute: false } };
  declare input: PanelInput;
  #terms = TERMS_AT_ONCE;
  /** An id that was typed, and that no row has. */
  #unknownRow: string | undefined;

  override createRenderRoot() {
    return this;
  }

  #sum(sum: Sum, snapshot: Snapshot, variable: Variable) {
    const more = () => {
      this.#terms += TERMS_AT_ONCE;
      this.requestUpdate();
    };
    const ofModel = explanations.get(modelOf(snapshot.settings));
    const { name, formula, note } = ofModel?.describeSum(sum, variable, snapshot) ?? {};
    const rows = sum.terms
      .slice(0, this.#terms)
      .map(
        (term) =>
          html`<tr><th scope="row">${ofModel?.nameTerm?.(term.part, variable) ?? text.part(term.part, snapshot, variable)}</th><td>${expression(term)}</td><td>${figure(term.value)}</td></tr>`,
      );
    return html`<div class="sum">
      <p><b>${name}</b> <span class="formula">${unsafeHTML(formula)}</span></p>
      <div class="terms" tabindex="0" role="group" aria-label=${name}>
        <table class="numbers"><tbody>${rows}</tbody></table>
        ${sum.terms.length > this.#terms ? html`<button @click=${more}>${text.more(sum.terms.length - this.#terms)}</button>` : nothing}
      </div>
      <p class="total">
        <span>${text.total(sum.terms.length)} <b data-total>${figure(sum.total)}</b></span>
        ${sum.chance === null ? nothing : html`<span>σ(${figure(sum.total)}) = <b data-chance>${figure(sum.chance)}</b></span>`}
      </p>
      <p class="caption">${note}</p>
    </div>`;
  }

  #guess({ terms, chance, total, over }: Guess, snapshot: Snapshot) {
    const rows = terms.map(
      (term) =>
        html`<tr><th scope="row">${text.guess.state(term, snapshot)}</th><td>${figure(term.weight)} × ${figure(term.chance)}</td><td>${figure(term.weight * term.chance)}</td></tr>`,
    );
    return html`<div class="sum guess">
      <p><b>${text.guess.name}</b> <span class="formula">${unsafeHTML(text.guess.formula)}</span></p>
      <div class="terms" tabindex="0" role="group" aria-label=${text.guess.name}><table class="numbers"><tbody>${rows}</tbody></table></div>
      <p class="total"><span>${total === 1 ? text.total(terms.length) : text.guess.amongOptions(total)} <b data-guess>${figure(chance)}</b></span></p>
      <p class="caption">${text.guess.note(over)}</p>
    </div>`;
  }

  /** A row is picked by what the table calls it, which is not its place among the rows that are fitted. */
  #rowPicker(id: string, row: number, { name, isId }: Inspection["row"]) {
    const { snapshot, choose, findRow } = this.input;
    const onChange = async (event: Event) => {
      const input = event.target as HTMLInputElement;
      const typed = input.value.trim();
      // The call fails only if the run has been replaced or has crashed, and the page then shows that.
      const found = await findRow(typed, row).catch(() => row);
      this.#unknownRow = found === undefined ? typed : undefined;
      choose({ row: found ?? row });
    };
    return html`<div class="control"><label for=${id}>${text.pickers(snapshot).row}</label>
      <input id=${id} type=${isId ? "text" : "number"} min="1" .value=${live(name)} @change=${onChange} /></div>`;
  }

  #pickers({ variable, row, shape, layers }: Inspection) {
    const { snapshot, choose, slowDown } = this.input;
    // In a comparison each side has an inspector, and their ids must differ.
    const prefix = this.closest(".side.second") ? "versus-" : "";
    const picker = (name: "feature" | "column" | "layer", value: number, count: number) => {
      const onChange = (event: Event) => {
        const typed = Math.round((event.target as HTMLInputElement).valueAsNumber) || 1;
        choose({ [name]: Math.min(Math.max(typed - 1, 0), count - 1) });
      };
      return html`<div class="control"><label for="${prefix}inspected-${name}">${text.pickers(snapshot)[name]}</label>
        <input id="${prefix}inspected-${name}" type="number" min="1" max=${count} .value=${live(String(value + 1))} @change=${onChange} /></div>`;
    };
    const kind = (inspected: Variable["kind"]) =>
      html`<button aria-pressed=${inspected === variable.kind} @click=${() => choose({ inspected })}>${text.kinds(snapshot)[inspected]}</button>`;
    return html`<div class="group">
      <div class="buttons" role="group" aria-label=${text.what}>${KINDS.map(kind)}</div>
      ${layers > 1 ? picker("layer", variable.layer ?? 0, layers) : nothing}
      ${"row" in variable ? this.#rowPicker(`${prefix}inspected-row`, variable.row, row) : nothing}
      ${"feature" in variable ? picker("feature", variable.feature, shape.features) : nothing}
      ${"column" in variable ? picker("column", variable.column, shape.columns) : nothing}
      <button @click=${slowDown}>${text.slowMotion}</button>
      ${this.#unknownRow === undefined ? nothing : html`<p role="alert">${text.noRow(this.#unknownRow)}</p>`}
    </div>`;
  }

  /** The word about an unknown id goes once the reader has picked something else. */
  override willUpdate(changed: Map<string, PanelInput | undefined>): void {
    const picked = (input?: PanelInput) => JSON.stringify(input?.snapshot.inspection?.variable);
    if (changed.has("input") && picked(changed.get("input")) !== picked(this.input)) this.#unknownRow = undefined;
  }

  override render() {
    const { snapshot } = this.input;
    const { inspection } = snapshot;
    if (!inspection) return nothing;
    const { variable, explanation, guess } = inspection;
    return frame(
      { name: "inspector", title: text.title, aside: html`<span class="caption">${text.help}</span>` },
      html`${this.#pickers(inspection)}
        <p class="narration">${modelOf(snapshot.settings).algorithm.narrate(snapshot)} <b>${explanation ? text.value(inspection, explanation.value, snapshot) : text.noFeatures}</b></p>
        <div class="sums">${guess && this.#guess(guess, snapshot)}${explanation?.sums.map((sum) => this.#sum(sum, snapshot, variable))}</div>`,
    );
  }
}

/** The element is defined only once every model's formulas have arrived, so that it never draws without them. */
export const ready = Promise.all(
  descriptors.map(async (model) => explanations.set(model, await model.loadExplanations())),
).then(() => customElements.define("hb-inspector", Inspector));
