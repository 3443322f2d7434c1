// Every toy, by the name that lessons and embeds give it. A released name must stay.
import { cube, flows, mixing, noise, transitions } from "./chain.ts";
import { bound, coins } from "./coins.ts";
import { boltzmann, classesAndBits, dealing, gradient, levels, transition } from "./features.ts";
import { digit, explainingAway, graph, guess, posterior, votes } from "./machine.ts";
import type { Toy } from "./toy.ts";

export const toys = {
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

export type ToyName = keyof typeof toys;

export const toyNames = Object.keys(toys) as ToyName[];

/** Code that handles every toy alike knows nothing of their settings, which `readSetting` has checked. */
export const toyNamed = (name: string) =>
  Object.hasOwn(toys, name) ? (toys[name as ToyName] as unknown as Toy) : undefined;
