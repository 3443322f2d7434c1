// Reads each kind of fenced block from its fields.
import { tasks } from "../tasks/index.ts";
import { toyNamed, toyNames } from "../toys/index.ts";
import { controlNames, readSetting } from "../toys/toy.ts";
import { quoted } from "../util/format.ts";
import type { Readings, Symbols } from "../util/readings.ts";
import type {
  AlgorithmBlock,
  Changes,
  CodeBlock,
  DerivationBlock,
  ExerciseBlock,
  FigureBlock,
  Filled,
  Formula,
  Marking,
  PredictionBlock,
  Step,
} from "./blocks.ts";
import { evaluate, numberOf, shown } from "./evaluate.ts";
import { parseExpression, symbolsIn } from "./expression.ts";
import { atLine, type Field, type Fields, Mistake, pairsOf, wordsOf } from "./fields.ts";
import { type Context, render, renderInline } from "./markdown.ts";

/** The fields that each kind of block may have. */
export const FIELDS = {
  figure: ["id", "show", "set", "controls", "caption", "panels", "speed", "study", "figures", "precomputed"],
  derivation: ["id", "figure", "title", "let", "start", "equals", "at least", "at most", "because"],
  algorithm: ["id", "figure", "title", "line", "phase", "code"],
  code: ["id", "code"],
  prediction: ["id", "figure", "set", "ask", "option", "when", "because"],
  exercise: [
    "id",
    "figure",
    "set",
    "ask",
    "answer",
    "within",
    "slip",
    "right",
    "wrong",
    "goal",
    "task",
    "because",
    "hint",
    "solution",
  ],
} as const;

/** What a block is read with. */
export interface Surroundings extends Context {
  fields: Fields;
  common: { line: number; id?: string; source: string };
  /** The figure that the block names or, if it names none, the nearest one. */
  figure?: FigureBlock;
  runSymbols: Symbols;
}

const INLINE_NUMBER = /\{\{\s([^{}]+)\s\}\}/g;

const refuse = ({ line }: { line: number }, message: string): never => {
  throw new Mistake(line, message);
};

function formula(
  { value, line }: Pick<Field, "value" | "line">,
  { figure }: Surroundings,
  extra: string[] = [],
): Formula {
  const expression = atLine(line, () => parseExpression(value));
  const known = [...Object.keys(figure?.symbols ?? {}), ...extra];
  const unknown = symbolsIn(expression).find((name) => !known.includes(name));
  if (unknown && !figure)
    refuse({ line }, `There is no figure to read ${quoted(unknown)} from. Put one above this block.`);
  if (unknown)
    refuse({ line }, `The figure “${figure?.show}” has no reading ${quoted(unknown)}. It has: ${known.join(", ")}.`);
  return { expression, line };
}

const prose = (field: Field, context: Context) => render(field.value, field.line, context);
const label = (field: Field, context: Context) => renderInline(field.value, field.line, context);

function filled({ value, line }: Field, around: Surroundings): Filled {
  const needs = [...value.matchAll(INLINE_NUMBER)].map(({ 1: text = "", index }) =>
    formula({ value: text, line: line + value.slice(0, index).split("\n").length - 1 }, around),
  );
  // Rendering it once with stand-ins finds the mistakes in its text.
  render(value.replace(INLINE_NUMBER, "0"), line, around);
  const html = (readings: Readings) =>
    render(
      value.replace(INLINE_NUMBER, (_, text) => shown(evaluate(parseExpression(text), readings))),
      line,
      { ...around, mistakes: [] },
    );
  return { needs, html };
}

function changes(fields: Fields, show = ""): Changes {
  const [field, toy] = [fields.optional("set"), toyNamed(show)];
  const [pairs, line] = [pairsOf(field), field?.line ?? fields.line];
  if (!toy) return { toy: {}, run: pairs, line };
  const read = ([name, typed]: [string, string]) => [
    name,
    readSetting(toy, name, typed, (text) => numberOf(parseExpression(text))),
  ];
  return { toy: atLine(line, () => Object.fromEntries(pairs.map(read))), run: [], line };
}

const figureOf = ({ figure, fields }: Surroundings) =>
  figure ?? refuse(fields, "This needs a figure. Add one beside it, or name one with “figure: its-id”.");

export function readFigure(around: Surroundings): FigureBlock {
  const { fields, common, runSymbols } = around;
  const [show, controls, caption] = [fields.required("show"), fields.optional("controls"), fields.optional("caption")];
  const toy = toyNamed(show.value);
  if (!toy && show.value !== "run" && show.value !== "study")
    refuse(show, `There is no figure ${quoted(show.value)}. Use one of: ${[...toyNames, "run", "study"].join(", ")}.`);
  const unknown = toy && wordsOf(controls).find((name) => !controlNames(toy).includes(name));
  if (toy && controls && unknown)
    refuse(controls, `This figure has no control ${quoted(unknown)}. It has: ${controlNames(toy).join(", ")}.`);
  const [ofRun] = toy ? fields.all("panels", "speed", "study", "figures", "precomputed") : [];
  if (ofRun) refuse(ofRun, `Only a run or a study has ${quoted(ofRun.name)}. Remove the line.`);
  const symbols = toy?.symbols ?? runSymbols;
  return {
    kind: "figure",
    ...common,
    show: show.value,
    changes: changes(fields, show.value),
    controls,
    caption: caption && label(caption, around),
    symbols,
    fields,
  };
}

function readDerivation(around: Surroundings): DerivationBlock {
  const { fields, common } = around;
  const [figure, lets]: [FigureBlock, DerivationBlock["lets"]] = [figureOf(around), []];
  const names = () => lets.map(({ name }) => name);
  for (const field of fields.all("let")) {
    const [, name, value = ""] =
      field.value.match(/^([a-z]\w*)\s*=(.*)$/is) ?? refuse(field, "Write “let: name = a formula”.");
    lets.push({ name: name as string, ...formula({ value, line: field.line }, around, names()) });
  }
  const steps = fields.all("start", "equals", "at least", "at most").map((field): Step => {
    const reason = fields.after(field, "because");
    const relation = field.name === "start" ? undefined : (field.name as Step["relation"]);
    return { ...formula(field, around, names()), relation, reason: reason && label(reason, around) };
  });
  if (steps.length < 2 || steps[0]?.relation)
    refuse(steps[0] ?? fields, "A derivation has a line “start: …”, and then one such as “equals: …”.");
  return { kind: "derivation", ...common, figure, title: label(fields.required("title"), around), lets, steps };
}

function readAlgorithm(around: Surroundings): AlgorithmBlock {
  const { fields, common, figure } = around;
  const known = toyNamed(figure?.show ?? "")?.phases;
  const lines = fields.all("line").map((field) => {
    const [indent = "", phase] = [field.value.match(/^(> *)*/)?.[0], fields.after(field, "phase")];
    const unknown = known && wordsOf(phase).find((name) => !known.includes(name));
    if (unknown) refuse(phase ?? field, `The figure has no phase ${quoted(unknown)}. It has: ${known.join(", ")}.`);
    return {
      html: label({ ...field, value: field.value.slice(indent.length) }, around),
      depth: indent.split(">").length - 1,
      phases: wordsOf(phase),
    };
  });
  if (lines.length === 0) refuse(fields, "An algorithm needs at least one “line: …”.");
  return {
    kind: "algorithm",
    ...common,
    figure,
    title: label(fields.required("title"), around),
    lines,
    code: fields.all("code"),
  };
}

function readCode({ fields, common }: Surroundings): CodeBlock {
  if (fields.all("code").length === 0) fields.required("code");
  return { kind: "code", ...common, code: fields.all("code") };
}

function question(around: Surroundings) {
  const { fields, common, figure } = around;
  return {
    ...common,
    id: fields.required("id").value,
    figure,
    changes: changes(fields, figure?.show),
    ask: prose(fields.required("ask"), around),
  };
}

function readPrediction(around: Surroundings): PredictionBlock {
  const { fields } = around;
  const figure = figureOf(around);
  const options = fields.all("option").map((field) => ({
    html: label(field, around),
    when: formula(
      fields.after(field, "when") ??
        refuse(field, "Follow each option by “when: …”, which says when it has come true."),
      around,
    ),
  }));
  if (options.length < 2) refuse(fields, "A prediction needs at least two options.");
  return {
    kind: "prediction",
    ...question(around),
    figure,
    options,
    because: filled(fields.required("because"), around),
  };
}

function marking(around: Surroundings): Marking {
  const { fields } = around;
  const [answer, goal, options] = [fields.optional("answer"), fields.optional("goal"), fields.all("right", "wrong")];
  const task = fields.optional("task");
  if ([answer, goal, task, options[0]].filter(Boolean).length !== 1)
    refuse(
      fields,
      "An exercise has one of these: an “answer”, a “goal”, a “task”, or options that are “right” and “wrong”.",
    );
  const because = (field: Field) => {
    const reason = fields.after(field, "because");
    return reason && label(reason, around);
  };
  if (task && !Object.hasOwn(tasks, task.value))
    refuse(task, `There is no task ${quoted(task.value)}. Use one of: ${Object.keys(tasks).join(", ")}.`);
  if (task) return { type: "program", task: task.value };
  if (goal) return { type: "goal", goal: formula(goal, { ...around, figure: figureOf(around) }) };
  if (!answer) {
    if (fields.all("right").length === 0) refuse(fields, "No option is right. Begin one with “right:”.");
    return {
      type: "choice",
      options: options.map((field) => ({
        html: label(field, around),
        isRight: field.name === "right",
        because: because(field),
      })),
    };
  }
  const { value = "0.005", line = answer.line } = fields.optional("within") ?? {};
  if (!(Number(value) >= 0)) refuse({ line }, "“within” must be a number that is not negative, such as 0.01.");
  const slips = fields.all("slip").map((field) => ({
    answer: formula(field, around),
    because: because(field) ?? refuse(field, "Follow each slip by “because: …”, which names it."),
  }));
  return { type: "number", answer: formula(answer, around), within: Number(value), slips };
}

function readExercise(around: Surroundings): ExerciseBlock {
  const solution = around.fields.optional("solution");
  const hints = around.fields.all("hint").map((hint) => prose(hint, around));
  return {
    kind: "exercise",
    ...question(around),
    marking: marking(around),
    hints,
    solution: solution && filled(solution, around),
  };
}

export const READERS = {
  derivation: readDerivation,
  algorithm: readAlgorithm,
  code: readCode,
  prediction: readPrediction,
  exercise: readExercise,
};
