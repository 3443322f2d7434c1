// Where a student writes a task's function, runs it, and sees what it does.
import { html, nothing, render } from "lit";
import { LIMITS, type Piece } from "../python/protocol.ts";
import { Sandbox } from "../python/sandbox.ts";
import { scriptOf } from "../python/script.ts";
import { pythonText } from "../python/text.ts";
import { saveFile } from "../storage/save-file.ts";
import { check, draw, type Finding, type Run } from "../tasks/checker.ts";
import { solutionOf, starterOf, tasks } from "../tasks/index.ts";
import type { Task } from "../tasks/task.ts";
import { core, holdWorker, withCore } from "../toys/toy-state.ts";
import { CodeEditor } from "./code-editor.ts";
import type { Draft } from "./drafts.ts";
import { DrivenFigure, findingView, sentenceOf } from "./finding-view.ts";
import { programText as text } from "./text.ts";

const sandbox = new Sandbox();

interface Shown {
  downloaded?: number;
  printed?: string;
  finding?: Finding;
  figure?: DrivenFigure;
  given?: Piece[];
}

export class ProgramPad {
  readonly element = Object.assign(document.createElement("div"), { className: "program", lang: "en", dir: "ltr" });
  /** What a run has shown. It goes beneath the exercise's verdict. */
  readonly results = Object.assign(document.createElement("div"), { className: "results", lang: "en", dir: "ltr" });
  readonly #name: string;
  readonly #task: Task;
  readonly #draft: Draft;
  readonly #editor: CodeEditor;
  #runs = 0;

  constructor(name: string, draft: Draft) {
    this.#draft = draft;
    this.#name = name;
    this.#task = tasks[name] as Task;
    this.#editor = new CodeEditor({
      label: text.label(name),
      source: draft.source.trim() ? draft.source : starterOf(name),
      changed: () => {
        draft.changed(this.#editor.source);
        this.#draw();
      },
      run: () => this.element.closest("form")?.requestSubmit(),
    });
    this.#draw();
  }

  /** Once the function is gone, its starter is offered. That goes beneath whatever is left, so nothing is lost. */
  #draw(): void {
    const { source } = this.#editor;
    const isGone = !new RegExp(`^def\\s+${this.#name}\\b`, "m").test(source);
    const restore = () =>
      this.#editor.replace(`${source.trim() && `${source.trimEnd()}\n\n\n`}${starterOf(this.#name)}`);
    render(
      html`${this.#editor.element}<p class="buttons"><span>${text.keys}</span>
        ${isGone ? html`<button type="button" @click=${restore}>${pythonText.restore}</button>` : nothing}
        <button type="button" @click=${() => this.#download()}>${text.download}</button></p>`,
      this.element,
    );
  }

  /** The functions that it may call, and then itself. */
  async #pieces(attempted?: Draft["attempted"]): Promise<Piece[]> {
    const own = { name: this.#name, source: this.#editor.source };
    const given = async (name: string) => ({
      name,
      source: attempted?.(name) ?? (await this.#draft.given(name)),
    });
    return [...(await Promise.all((this.#task.needs ?? []).map(given))), own];
  }

  async #download(): Promise<void> {
    const [pieces, [first]] = await Promise.all([
      this.#pieces(this.#draft.attempted),
      withCore((core) => this.#task.cases(core, 0)),
    ]);
    saveFile(new Blob([scriptOf(pieces, first?.args ?? [])], { type: "text/x-python" }), this.#name, "py");
  }

  /** Says whether the function is right, with a sentence of plain text. */
  async check(): Promise<{ isRight: boolean; said: string }> {
    const [turn, shown, release] = [++this.#runs, {} as Shown, holdWorker()];
    const show = (more: Shown) => {
      Object.assign(shown, more);
      if (turn === this.#runs) this.#show(shown);
    };
    const runQuietly: Run = (job) => sandbox.run(job);
    const run: Run = (job) =>
      sandbox.run(job, {
        progress: (downloaded) => show({ downloaded }),
        printed: (more) => show({ printed: ((shown.printed ?? "") + more).slice(0, LIMITS.bytesShown) }),
      });
    try {
      show({});
      const pieces = await this.#pieces();
      const cases = await this.#task.cases(core, this.#draft.seed);
      // No check can read or be spoilt by an earlier one, which on a shared computer may be another student's.
      const { finding, drawings } = await sandbox.afresh(async () => {
        const finding = await check(pieces, cases, run, runQuietly);
        if (finding.kind === "right") await this.#draft.passed?.((pieces.at(-1) as Piece).source);
        return { finding, drawings: finding.kind === "error" ? [] : await draw(pieces, core, runQuietly) };
      });
      show({
        finding,
        given: pieces.slice(0, -1),
        figure: drawings.length > 0 ? new DrivenFigure(drawings, this.#task.caption) : undefined,
      });
      return { isRight: finding.kind === "right", said: sentenceOf(this.#name, finding) };
    } finally {
      show({ downloaded: undefined });
      release();
    }
  }

  #show({ downloaded = 1, printed, finding, figure, given = [] }: Shown): void {
    const line = finding?.kind === "error" && finding.failure.piece === this.#name ? finding.failure.line : undefined;
    const own = given.filter(({ name, source }) => source !== solutionOf(name)).map(({ name }) => name);
    render(
      html`${downloaded < 1 ? html`<label>${text.downloading} <progress value=${downloaded}></progress></label>` : nothing}
        ${line ? html`<div class="buttons"><button type="button" @click=${() => this.#editor.select(line)}>${text.goTo(line)}</button></div>` : nothing}
        ${printed ? html`<pre class="printed" tabindex="0" role="log" aria-label=${text.printed}>${printed}${printed.length >= LIMITS.bytesShown ? "…" : ""}</pre>` : nothing}
        ${finding && findingView(this.#name, finding)}${figure}
        ${own.length > 0 ? html`<p class="given">${text.ownPieces(own)}</p>` : nothing}`,
      this.results,
    );
  }
}
