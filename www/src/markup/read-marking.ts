// Reads how an exercise or a question is marked.
import { tasks } from "../tasks/index.ts";
import { quoted } from "../util/format.ts";
import type { Marking } from "./blocks.ts";
import type { Field } from "./fields.ts";
import { type BlockContext, figureOf, formula, label, refuse } from "./read-parts.ts";

export function readMarking(context: BlockContext): Marking {
  const { fields } = context;
  const [answer, goal, options] = [fields.optional("answer"), fields.optional("goal"), fields.all("right", "wrong")];
  const task = fields.optional("task");
  if ([answer, goal, task, options[0]].filter(Boolean).length !== 1)
    refuse(
      fields,
      `Give it one of these: an “answer”, ${context.names ? "" : "a “goal”, "}a “task”, or options that are “right” and “wrong”.`,
    );
  const because = (field: Field) => {
    const reason = fields.after(field, "because");
    return reason && label(reason, context);
  };
  if (task && !Object.hasOwn(tasks, task.value))
    refuse(task, `There is no task ${quoted(task.value)}. Use one of: ${Object.keys(tasks).join(", ")}.`);
  if (task) return { type: "program", task: task.value };
  if (goal) return { type: "goal", goal: formula(goal, { ...context, figure: figureOf(context) }) };
  if (!answer) {
    if (fields.all("right").length === 0) refuse(fields, "No option is right. Begin one with “right:”.");
    return {
      type: "choice",
      options: options.map((field) => ({
        text: field.value,
        html: label(field, context),
        isRight: field.name === "right",
        because: because(field),
      })),
    };
  }
  const { value = "0.005", line = answer.line } = fields.optional("within") ?? {};
  if (!(Number(value) >= 0)) refuse({ line }, "“within” must be a number that is not negative, such as 0.01.");
  const slips = fields.all("slip").map((field) => ({
    answer: formula(field, context),
    because: because(field) ?? refuse(field, "Follow each slip by “because: …”, which names it."),
  }));
  return { type: "number", answer: formula(answer, context), within: Number(value), slips };
}
