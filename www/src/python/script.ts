// A job as a Python file that runs by itself.
import type { Piece, Value } from "./protocol.ts";

/** As in the harness, a piece has names of its own, so two pieces may each have a helper or an import of one name. */
const DEFINE = `def _define(name, source, **given):
    """Runs an earlier exercise's code with names of its own, and returns its function."""
    names = {"__name__": name, **given}
    exec(compile(source, f"{name}.py", "exec"), names)
    return names[name]`;

/** Python accepts these only at the top of a file. */
const FUTURE_IMPORTS = /^from __future__ import [\w, ]+$/gm;

const literal = (value: Value): string =>
  Array.isArray(value) ? `[${value.map(literal).join(", ")}]` : value === null ? "None" : JSON.stringify(value);

const longString = (text: string) => `'''\\\n${text.replaceAll("\\", "\\\\").replaceAll("'''", "\\'\\'\\'")}\n'''`;

/** The last piece stands as it was written, and is called with `args`. */
export function scriptOf(pieces: Piece[], args: Value[]): string {
  const { name, source } = pieces.at(-1) as Piece;
  const earlier = pieces.slice(0, -1).map((piece, index) => {
    const given = pieces.slice(0, index).map(({ name }) => `, ${name}=${name}`);
    return `${piece.name} = _define("${piece.name}", ${longString(piece.source.trimEnd())}${given.join("")})`;
  });
  const parts = [
    ...(source.match(FUTURE_IMPORTS) ?? []),
    ...(earlier.length > 0 ? [DEFINE, ...earlier] : []),
    source.replace(FUTURE_IMPORTS, "").trim(),
    `if __name__ == "__main__":\n    print(${name}(${args.map(literal).join(", ")}))\n`,
  ];
  return parts.join("\n\n\n");
}
