// The picture of each toy.
import type { ToyName, toys } from "../index.ts";
import type { Toy } from "../toy.ts";
import { bound, coins } from "./coins.ts";
import { cube, flows, transitions } from "./cube.ts";
import { mixing, noise } from "./diagnostics.ts";
import { boltzmann, classesAndBits, dealing, gradient, levels, transition } from "./features.ts";
import { digit, explainingAway, graph, guess, posterior, votes } from "./machine.ts";
import type { View } from "./parts.ts";

const views: { [Name in ToyName]: View<(typeof toys)[Name]> } = {
  graph,
  digit,
  posterior,
  "explaining-away": explainingAway,
  cube,
  transitions,
  flows,
  mixing,
  votes,
  noise,
  guess,
  coins,
  bound,
  "classes-and-bits": classesAndBits,
  gradient,
  levels,
  "critical-g": transition,
  dealing,
  boltzmann,
};

export const viewOf = (name: ToyName) => views[name] as unknown as View<Toy>;
