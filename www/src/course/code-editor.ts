// CodeMirror, set up for Python in the site's colours.
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--of-features)" },
  { tag: [tags.number, tags.bool], color: "var(--of-data)" },
  { tag: [tags.string, tags.comment], color: "var(--muted)" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "bold" },
]);

const theme = EditorView.theme({
  ".cm-content": { caretColor: "currentColor" },
  ".cm-cursor": { borderLeftColor: "currentColor" },
  ".cm-gutters": { background: "none", border: "none", color: "var(--muted)" },
  "&.cm-editor .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#3b82f655 !important" },
});

interface Options {
  label: string;
  source: string;
  changed(): void;
  run(): void;
}

export class CodeEditor {
  readonly #view: EditorView;

  constructor({ label, source, changed, run }: Options) {
    const runNow = () => {
      run();
      return true;
    };
    this.#view = new EditorView({
      doc: source,
      root: document,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run: runNow }, indentWithTab]),
        minimalSetup,
        lineNumbers(),
        python(),
        indentOnInput(),
        indentUnit.of("    "),
        syntaxHighlighting(colours),
        theme,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && changed()),
      ],
    });
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  get source(): string {
    return this.#view.state.doc.toString();
  }

  /** The change can be undone, as a typed one can. */
  replace(source: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: source } });
    this.#view.focus();
  }

  select(line: number): void {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }
}
