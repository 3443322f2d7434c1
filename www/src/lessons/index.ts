// The lessons, in the order of the course.
import { allAtOnce } from "./all-at-once.ts";
import { denoising } from "./denoising.ts";
import { digits } from "./digits.ts";
import { em } from "./em.ts";
import { gibbs } from "./gibbs.ts";
import { handwriting } from "./handwriting.ts";
import { layers } from "./layers.ts";
import { personality } from "./personality.ts";
import { pictures } from "./pictures.ts";
import { prior } from "./prior.ts";
import { stuck } from "./stuck.ts";

export const lessons = [
  pictures,
  gibbs,
  digits,
  denoising,
  stuck,
  layers,
  prior,
  em,
  handwriting,
  personality,
  allAtOnce,
];
