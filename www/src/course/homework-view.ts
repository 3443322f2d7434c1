// The two boxes around an assignment's questions: who the student is, and the hand-in.
import { html, nothing } from "lit";
import { type HandIn, MAX_NAME_LENGTH, readHandIn } from "../homework/hand-in.ts";
import { type Homework, pointsOf, type Sheet } from "../homework/homework.ts";
import { plainId } from "../homework/variants.ts";
import type { QuestionBlock } from "../markup/blocks.ts";
import { filesButton } from "../storage/files-button.ts";
import { saveFile } from "../storage/save-file.ts";
import { homeworkText as text } from "./homework-text.ts";

interface Message {
  text: string;
  isAlarm?: boolean;
  undo?(): Promise<void>;
}

export class HomeworkView {
  readonly homework: Homework;
  readonly #changed: () => void;
  #isChanging = false;
  #messages: { opening?: Message; saving?: Message } = {};

  constructor(homework: Homework, changed: () => void) {
    this.homework = homework;
    this.#changed = changed;
  }

  #say(messages: { opening?: Message; saving?: Message }): void {
    this.#messages = messages;
    this.#changed();
  }

  async open(handIn: HandIn): Promise<void> {
    const { title } = handIn.assignment;
    if (title !== this.homework.title) throw new Error(text.otherAssignment(title));
    const undo = await this.homework.open(handIn);
    this.#isChanging = false;
    this.#say({ opening: { text: text.opened(handIn.saved), undo } });
  }

  openFile(file: File): Promise<void> {
    return readHandIn(file)
      .then((handIn) => this.open(handIn))
      .catch((error: Error) =>
        this.#say({ opening: { text: text.notOpened(file.name, error.message), isAlarm: true } }),
      );
  }

  async #save(sheet: Sheet): Promise<void> {
    try {
      saveFile(await this.homework.handIn(sheet), `${this.homework.title} ${sheet.student.id}`, "json");
      this.#say({ saving: { text: text.saved } });
    } catch (error) {
      this.#say({ saving: { text: text.notSaved((error as Error).message), isAlarm: true } });
    }
  }

  #message(message: Message | undefined) {
    const undo = () => message?.undo?.().then(() => this.#say({}));
    return html`<div role="status">${message && html`<p class="notice buttons ${message.isAlarm ? "alarm" : ""}">${message.text}${message.undo && html`<button @click=${undo}>${text.undo}</button>`}</p>`}</div>`;
  }

  student() {
    const student = this.homework.sheet?.student;
    const begin = async (event: SubmitEvent) => {
      event.preventDefault();
      const form = new FormData(event.target as HTMLFormElement);
      const [id = "", name = ""] = ["id", "name"].map((field) => String(form.get(field)).trim());
      if (!plainId(id)) return;
      await this.homework.begin({ id, name });
      this.#isChanging = false;
      this.#say({});
    };
    const change = () => {
      this.#isChanging = true;
      this.#say({});
    };
    const open = filesButton(text.open, ([file]) => file && this.openFile(file), { accept: ".json" });
    return html`<section class="box homework" lang="en" dir="ltr"><h3>${text.who}</h3>
      ${
        student && !this.#isChanging
          ? html`<p>${text.workingAs(student)}</p><div class="buttons"><button @click=${change}>${text.change}</button>${open}</div>`
          : html`<p>${text.why}</p><form @submit=${begin}>
              <label class="answer">${text.id}<input name="id" required pattern=".*\\S.*" maxlength=${MAX_NAME_LENGTH} autocapitalize="off" spellcheck="false" value=${student?.id ?? ""} /></label>
              <label class="answer">${text.name}<input name="name" maxlength=${MAX_NAME_LENGTH} autocomplete="name" value=${student?.name ?? ""} /></label>
              <div class="buttons"><button class="primary">${text.begin}</button>${open}</div></form>`
      }
      ${this.#message(this.#messages.opening)}</section>`;
  }

  handIn(isStale: (question: QuestionBlock) => boolean) {
    const { sheet, questions } = this.homework;
    if (!sheet) return nothing;
    const numbersOf = (test: (question: QuestionBlock) => boolean) =>
      questions.flatMap((question, index) => (test(question) ? [index + 1] : []));
    const [blank, stale] = [numbersOf(({ id }) => !sheet.answers.get(id)?.answer.trim()), numbersOf(isStale)];
    return html`<section class="box homework" lang="en" dir="ltr"><h3>${text.handIn}</h3>
      <p><b>${text.tally(blank, questions.length, pointsOf(questions))} ${stale.length > 0 ? text.lookOver(stale) : ""}</b> ${text.how}</p>
      <div class="buttons"><button class="primary" @click=${() => this.#save(sheet)}>${text.save}</button></div>
      ${this.#message(this.#messages.saving)}</section>`;
  }
}
