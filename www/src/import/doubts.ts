// The columns that could be read in more than one way, and a button for each way.
import type { Doubt } from "hidden-bits";
import type { FileReview } from "../protocol/import.ts";
import { columnsWith, type ImportChoices, type Role, withRole } from "../protocol/import-choices.ts";
import { offersText as text } from "./text.ts";

export interface Offer {
  /** What was noticed. */
  reason: string;
  /** The label of each button, and what it changes. */
  actions: [string, Partial<ImportChoices>][];
}

/** The most columns that are offered as the values of links. */
const MAX_VALUES = 5;

function actions(doubt: Doubt, doubted: number[], { description, roles }: FileReview): Offer["actions"] {
  const [first = 0] = doubted;
  const all = new Set(doubted);
  const given = (role: Role) => withRole(roles, role, (column) => all.has(column));
  const only = (role: Role, at: number) => ({ roles: withRole(given("ignore"), role, (column) => column === at) });
  const action = (label: string, role: Role): Offer["actions"][number] => [label, { roles: given(role) }];
  const ignore = action(text.settle.ignore, "ignore");
  switch (doubt) {
    case "categories":
      return [
        action(text.categories.action, "categories"),
        roles.includes("label") ? ignore : [text.settle.ignore, only("label", first)],
      ];
    case "words":
      return [action(text.categories.action, "categories"), ignore];
    case "lists":
      return [action(text.list.action, "list"), ignore];
    case "ticks": {
      // Marks such as "x" are nothing without their blanks.
      const kept = roles.map((role, at) =>
        !all.has(at) ? role : description.columns[at]?.holds === "cells" ? "use" : "ignore",
      );
      const hasBits = doubted.some((at) => kept[at] === "use");
      return [action(text.settle.ticks, "ticks"), hasBits ? [text.settle.blankIsMissing, { roles: kept }] : ignore];
    }
    case "counts":
      return [[text.settle.counts, only("counts", first)], ignore, action(text.settle.use, "use")];
    case "value":
      return [
        ...doubted
          .slice(0, MAX_VALUES)
          .map<Offer["actions"][number]>((at) => [
            text.settle.value(description.columns[at]?.name ?? ""),
            only("use", at),
          ]),
        ignore,
      ];
    case "pair":
      return [ignore];
    case "weights":
    case "notes":
      return [ignore, action(text.settle.use, "use")];
  }
}

export function doubtOffers(review: FileReview): Offer[] {
  const { columns } = review.description;
  const undecided = columnsWith(review.roles, "undecided");
  return [...new Set(undecided.flatMap((at) => columns[at]?.doubt ?? []))].map((doubt) => {
    const doubted = undecided.filter((at) => columns[at]?.doubt === doubt);
    const names = doubted.map((at) => columns[at]?.name ?? "");
    return { reason: text.doubt(doubt, names), actions: actions(doubt, doubted, review) };
  });
}
