// "Finish and erase", for a shared computer. It says what would be lost before it erases anything.
import { html, nothing } from "lit";
import type { Homework } from "../homework/homework.ts";
import type { Sheet } from "../homework/sheet.ts";
import { plainId } from "../homework/variants.ts";
import { homeworkText, eraseText as text } from "./homework-text.ts";

export class EraseView {
  readonly #homework: Homework;
  readonly #changed: () => void;
  readonly #erased: (isWhole: boolean) => void;
  /** What the student has been told that they would lose, while the question is open. */
  #asked: { sheet: Sheet; losses: string[]; isNews?: boolean } | undefined;

  constructor(homework: Homework, changed: () => void, erased: (isWhole: boolean) => void) {
    this.#homework = homework;
    this.#changed = changed;
    this.#erased = erased;
  }

  async #losses(sheet: Sheet): Promise<string[]> {
    await sheet.refresh();
    const { unsaved, solved, programs } = await this.#homework.keptWork();
    const tally = (names: string[], say: (answers: number, name: string) => string) =>
      [...new Set(names)].map((name) => say(names.filter((other) => other === name).length, name));
    const isOwn = (id: string) => id === plainId(sheet.student.id);
    const here = unsaved.filter(({ key }) => sheet.holds(key)).length;
    const elsewhere = unsaved.flatMap(({ key, student, title }) => (isOwn(student) && !sheet.holds(key) ? title : []));
    const earlierIds = unsaved.flatMap(({ student }) => (isOwn(student) ? [] : student));
    return [
      ...(here > 0 ? [text.unsavedHere(here)] : []),
      ...tally(elsewhere, text.unsavedIn),
      ...tally(earlierIds, text.unsavedAs),
      ...(solved + programs > 0 ? [text.chapters(solved, programs)] : []),
      ...(this.#homework.isStored ? [] : [text.otherTabs]),
    ];
  }

  async ask(sheet: Sheet): Promise<void> {
    this.#asked = { sheet, losses: await this.#losses(sheet) };
    this.#changed();
  }

  /** Brings an open question up to date. */
  async refresh(): Promise<void> {
    const sheet = this.#asked?.sheet;
    if (sheet && sheet === this.#homework.sheet) await this.ask(sheet);
  }

  close(): void {
    this.#asked = undefined;
    this.#changed();
  }

  /** More may have been typed, here or in another tab, since the question was put. */
  async #erase(sheet: Sheet, told: string[]): Promise<void> {
    const losses = await this.#losses(sheet);
    if (sheet !== this.#homework.sheet) return;
    const isNews = losses.some((loss) => !told.includes(loss));
    this.#asked = isNews ? { sheet, losses, isNews } : undefined;
    if (!isNews) this.#erased(await this.#homework.erase());
    this.#changed();
  }

  view(cancel: () => void) {
    if (this.#asked?.sheet !== this.#homework.sheet) this.#asked = undefined;
    if (!this.#asked) return nothing;
    const { sheet, losses, isNews } = this.#asked;
    return html`<div class="erasing" role="group" tabindex="-1" aria-label=${text.heading}>
      <h4>${text.heading}</h4><p>${text.what}</p>
      ${
        losses.length > 0
          ? html`<div class="notice alarm" role="alert">${isNews ? text.changed : nothing} <b>${text.lost}</b><ul>${losses.map((loss) => html`<li>${loss}</li>`)}</ul></div>`
          : html`<p>${text.allSaved}</p>`
      }
      <div class="buttons"><button @click=${cancel}>${homeworkText.cancel}</button><button @click=${() => this.#erase(sheet, losses)}>${losses.length > 0 ? text.eraseAnyway : text.erase}</button></div></div>`;
  }
}
