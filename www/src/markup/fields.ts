// The front matter and the blocks of a lesson are lists of "name: value" lines. An indented line continues the last.
import { quoted } from "../util/format.ts";

/** Something wrong in a lesson's source. Lines count from 1. */
export class Mistake extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Field {
  name: string;
  value: string;
  line: number;
}

/** Gives a line to any error that `read` throws. */
export function atLine<T>(line: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Mistake ? error : new Mistake(line, (error as Error).message);
  }
}

export class Fields {
  readonly list: Field[] = [];
  /** The line that opens the block. */
  readonly line: number;

  /** Without a list of `names`, any name is allowed. */
  constructor(text: string, line: number, names?: readonly string[]) {
    this.line = line;
    for (const [index, content] of text.split("\n").entries()) {
      const [last, at] = [this.list.at(-1), line + 1 + index];
      const [, name, value = ""] = content.match(/^([^\s:][^:]*):(?:\s(.*))?$/) ?? [];
      if (last && /^(\s|$)/.test(content)) last.value += `\n${content.trim()}`;
      else if (name && (names?.includes(name) ?? true)) this.list.push({ name, value, line: at });
      else if (name) throw new Mistake(at, `There is no field ${quoted(name)} here. Use one of: ${names?.join(", ")}.`);
      else if (content.trim())
        throw new Mistake(at, "Write “name: value”, or indent the line to continue the one above.");
    }
    for (const field of this.list) field.value = field.value.trim();
  }

  all(...names: string[]): Field[] {
    return this.list.filter(({ name }) => names.includes(name));
  }

  optional(name: string): Field | undefined {
    const [field, again] = this.all(name);
    if (again) throw new Mistake(again.line, `${quoted(name)} is given twice. Keep one.`);
    return field;
  }

  required(name: string): Field {
    const field = this.optional(name);
    if (!field?.value) throw new Mistake(field?.line ?? this.line, `This needs a line that gives its ${quoted(name)}.`);
    return field;
  }

  /** The field straight after another, if it has this name. */
  after(field: Field, name: string): Field | undefined {
    const next = this.list[this.list.indexOf(field) + 1];
    return next?.name === name ? next : undefined;
  }
}

export const wordsOf = (field: Field | undefined): string[] => field?.value.match(/\S+/g) ?? [];

/** Reads settings that are written as in "lambda=2 seed=7". */
export function pairsOf(field: Field | undefined): [name: string, value: string][] {
  return wordsOf(field).map((word) => {
    const [, name, value = ""] = word.match(/^([^=]+)=(.*)$/) ?? [];
    if (name) return [name, value];
    throw new Mistake(field?.line ?? 1, `${quoted(word)} is no setting. Write name=value, with no spaces inside.`);
  });
}
