// What is noted about a whole lesson while its texts are rendered one by one.
import { Mistake } from "./fields.ts";

/** A lesson's formulas, terms, pictures and tables may come to this much HTML. A chapter has about a fortieth of it. */
export const MAX_HTML = 5_000_000;

export const TOO_MUCH =
  "From here on, this lesson has more formulas, pictures and tables than a page can show. Split it in two.";

export class Survey {
  /** The anchors of its headings. */
  readonly headings: string[] = [];
  /** The links whose address is a # and a name. */
  readonly links: { name: string; line: number }[] = [];
  /** Each picture's address, with the line of its first use. */
  readonly pictures = new Map<string, number>();
  /** The mistakes that leave the lesson whole. The editor reports them, but they do not stop an assignment being marked. */
  readonly flaws: Mistake[] = [];
  readonly #mistakes: Mistake[];
  #html = 0;

  constructor(mistakes: Mistake[]) {
    this.#mistakes = mistakes;
  }

  get isFull(): boolean {
    return this.#html > MAX_HTML;
  }

  /** Counts some characters of HTML. Passing the limit is one mistake, however much follows. */
  spend(characters: number, line: number): void {
    if (this.isFull) return;
    this.#html += characters;
    if (this.isFull) this.#mistakes.push(new Mistake(line, TOO_MUCH));
  }
}

const surveys = new WeakMap<Mistake[], Survey>();

/** A lesson and all the contexts in which it is read share one list of mistakes, so its survey is found by that. */
export function surveyOf({ mistakes }: { mistakes: Mistake[] }): Survey {
  const survey = surveys.get(mistakes) ?? new Survey(mistakes);
  surveys.set(mistakes, survey);
  return survey;
}
