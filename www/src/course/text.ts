// The texts of the course's interface. The lessons themselves are in lessons/.
import type { BitStep, OneRow } from "hidden-bits";
import type { Part } from "../lessons/lesson.ts";
import { count, plural, signedNumber } from "../util/format.ts";

const kind = ({ predict, exercise }: Part) => (predict ? "Predict" : exercise ? "Exercise" : "Try it");

export const courseText = {
  title: "Course",
  heading: "A course in hidden bits",
  lede: "Eleven short lessons, for anyone who knows basic probability. You predict, run the model, and check its numbers yourself. Your progress stays in this browser.",
  glossary: "Glossary",
  noLesson: "There is no such lesson. Here are the ones that exist.",
  tally: ({ solved, exercises }: { solved: number; exercises: number }) =>
    solved === exercises ? "✓ All exercises solved" : `${solved} of ${plural(exercises, "exercise")} solved`,
  lessonOf: (index: number, lessons: number) => `Lesson ${index + 1} of ${lessons}`,
  kind,
  parts: "Parts of this lesson",
  part: (index: number, part: Part, done: boolean) => `${index + 1}: ${kind(part)}${done ? ", done" : ""}`,
  next: "Next",
  nextLesson: "Next lesson",
  finish: "Finish",
  openInLab: "Open this in the Lab",
  predict: "Your prediction",
  predictFirst: "Make your prediction first.",
  predictedBefore: "Choose again to run it again.",
  running: "Running…",
  asPredicted: "As you predicted.",
  echo: (right: boolean) => `${right ? "As you predicted" : "Not as you predicted"}. The explanation is above ↑`,
  surprise: (option: string) => `What happened: ${option}.`,
};

export const exerciseText = {
  answer: "Your answer",
  check: "Check",
  hint: (shown: number, all: number) => (shown === 0 ? "Hint" : shown < all ? "Another hint" : "No more hints"),
  solvedBefore: "✓ You have solved this one.",
  verdicts: {
    right: "✓ Right: the model agrees.",
    wrong: "Not quite: the model gives another answer. Try again, or take a hint.",
    undone: "Not yet: that is not what the model shows now. Try again, or take a hint.",
    early: "The run has to reach its end first. Press Play.",
    notNumber: "Type a number, such as 0.25 or 1/4.",
    unchosen: "Choose one of the options.",
  },
};

export const heavyText = {
  precomputed: (seconds?: number) =>
    `Precomputed.${seconds === undefined ? "" : ` The same code took ${seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} minutes`} on our two cores.`}`,
  live: "Computed live, just now, in your browser.",
  working: (step?: number) =>
    step === undefined ? "Computing the figures…" : `Fitting the model: step ${count(step)}…`,
  meanwhile: "These are still the precomputed ones.",
  progress: "Estimated progress",
  recompute: "Recompute live",
  stop: "Stop",
  missing: "The precomputed figures could not be downloaded. You can still compute them here.",
};

export const oneRowText = {
  data: { title: "Data", caption: "One noisy picture." },
  codes: "Codes and hidden bits",
  sampler: "Sampler",
  bits: "Hidden bits",
  bit: (code: number) => `Hidden bit ${code + 1}`,
  toggle: "Press a bit to switch its code on or off.",
  draw: (bit: BitStep | null) =>
    bit
      ? `Bit ${bit.code + 1} had a chance of ${bit.probabilities[1]?.toFixed(3)} to be on. It was ${bit.before}, and is now ${bit.after}.`
      : "No bit has been drawn yet.",
  reconstruction: "Reconstruction",
  score: ({ distance, logLikelihood }: OneRow, pixels: number) =>
    `Hamming distance: ${distance} of ${pixels} pixels. Log-likelihood: ${signedNumber(logLikelihood, 1)}.`,
  sweeps: (sweeps: number) => plural(sweeps, "sweep"),
  histogram: "Where the chain has been",
  headings: ["Bits 1 2 3", "Exact posterior", "Share of sweeps"],
  progress: (sweeps: number, flips: number, gap: number | null) =>
    `${plural(sweeps, "sweep")}, ${plural(flips, "flip")}.${gap === null ? "" : ` Total variation distance: ${gap.toFixed(4)}.`}`,
};
