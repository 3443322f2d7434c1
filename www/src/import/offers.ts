// Other ways to read a file, each offered as one button.
import type { Advice } from "hidden-bits";
import type { FileReview } from "../protocol/import.ts";
import { columnsWith, type ImportChoices, isLabelName, type Role, withRole } from "../protocol/import-choices.ts";
import { doubtOffers, type Offer } from "./doubts.ts";
import { offersText as text } from "./text.ts";

function expansion(
  { description: { columns }, roles, preview }: FileReview,
  role: "list" | "categories",
  names: string[],
): Offer[] {
  // A column that serves as the id or the label is left to that, unless there is nothing else to model.
  const isSpoken = (role: Role | undefined, name: string) =>
    (role === "id" || role === "label") && (preview || isLabelName(name));
  const named = new Set(names);
  const chosen = columns.map(({ name }, at) => named.has(name) && !isSpoken(roles[at], name));
  const chosenNames = columns.filter((_, at) => chosen[at]).map(({ name }) => name);
  if (chosenNames.length === 0) return [];
  const change = { roles: withRole(roles, role, (column) => chosen[column] === true) };
  return [{ reason: text[role].reason(chosenNames), actions: [[text[role].action, change]] }];
}

function fromAdvice(advice: Advice, review: FileReview, choices: ImportChoices): Offer[] {
  const offer = ({ reason, action }: { reason: string; action: string }, change: Partial<ImportChoices>): Offer[] => [
    { reason, actions: [[action, change]] },
  ];
  switch (advice.kind) {
    case "baskets":
    case "pairs":
      return offer(text[advice.kind], { arrangement: advice.kind, roles: undefined });
    case "columns": {
      const individuals = new Set(advice.columns);
      const role = advice.marks ? "ticks" : "use";
      const roles = review.description.columns.map<Role>(({ name }, at) =>
        individuals.has(name) ? role : at === 0 ? "id" : "ignore",
      );
      return offer(text.columns, { arrangement: "columns", roles: individuals.size > 0 ? roles : undefined });
    }
    case "lists":
      return expansion(review, "list", advice.columns);
    case "categories":
      return expansion(review, "categories", advice.columns);
    // These settle columns that are in doubt, which have buttons of their own.
    case "marks":
    case "counts":
    case "links":
    case "annotations":
      return [];
    case "missing-words":
      return offer(text.missingWords(advice.words), { missing: [choices.missing ?? [], advice.words].flat() });
    case "missing":
      return offer(text.missing(advice.codes), { missing: [choices.missing ?? [], advice.codes].flat() });
    case "one-two":
      return [
        {
          reason: text.oneTwo,
          actions: [
            [text.isYes(1), { scale: "yes-1" }],
            [text.isYes(2), { scale: "yes-2" }],
          ],
        },
      ];
  }
}

/** A model that is given the label finds it again, and that says nothing about the other columns. */
function labelInUse({ description: { columns, arrangement }, roles }: FileReview): Offer[] {
  const at = columnsWith(roles, "use").find((column) => isLabelName(columns[column]?.name ?? ""));
  if (at === undefined || arrangement !== "table") return [];
  const change = { roles: withRole(roles, "label", (column) => column === at) };
  return [{ reason: text.label.reason(columns[at]?.name ?? ""), actions: [[text.label.action, change]] }];
}

/** The advice that is offered while some columns are undecided, since it may settle them. */
const SETTLING: Advice["kind"][] = ["baskets", "pairs", "columns", "missing-words"];

export function offersFor(review: FileReview, choices: ImportChoices): Offer[] {
  const doubts = doubtOffers(review);
  const advice = review.description.advice.filter(({ kind }) => doubts.length === 0 || SETTLING.includes(kind));
  return [
    ...advice.flatMap((advice) => fromAdvice(advice, review, choices)),
    ...(doubts.length > 0 ? doubts : labelInUse(review)),
  ];
}
