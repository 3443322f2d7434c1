// What the site stores in the browser. Released keys and field names must never change; see docs/format.md.
import type { Recipe } from "../protocol/import.ts";
import type { OwnData } from "../protocol/own-data.ts";
import type { Position } from "../protocol/run.ts";

export type Theme = "auto" | "light" | "dark" | "projector";

/** The key is a lesson and a question, as in "gibbs/by-hand". The value is the option predicted, or true if solved. */
export type Marks = Record<string, number | true>;

export interface Student {
  id: string;
  name: string;
}

export interface Answer {
  /** The question's text, as the student saw it. */
  asked: string;
  /** What was typed, or an option's place in the source, counting from 0. It is empty if there is no answer. */
  answer: string;
}

/** What a lecturer has decided about one answer. */
export interface Judgement {
  /** Whether it has each point of the rubric, by the point's text. */
  ticks?: Record<string, boolean>;
  /** These take the place of what it would otherwise earn. */
  points?: number;
  /** What the key said of the answer when they were given. See `basisOf` in marking/paper.ts. */
  basis?: string;
  comment?: string;
}

/** A run that a page has left, as the query of a link, and the furthest that it got. */
export interface EarlierRun extends Position {
  run: string;
  /** When it was left, in milliseconds since 1970. */
  time: number;
}

/** The type of each record, by its key. */
export interface Records {
  [key: `data:${string}`]: OwnData;
  [key: `recipe:${string}`]: Recipe;
  [key: `file:${string}`]: { version: 1; file: File };
  /** The latest run on a page, as the query of a link, with its model as saved at some position. */
  [key: `work:${string}`]: { version: 1; run: string; saved: Uint8Array; versusSaved?: Uint8Array } & Position;
  /** A page's earlier runs, the latest first. */
  [key: `history:${string}`]: { version: 1; runs: EarlierRun[] };
  /** The saved model of one of those, by its page, a question mark and its run. */
  [key: `model:${string}`]: { version: 1; saved: Uint8Array; versusSaved?: Uint8Array };
  /** The source of a lesson that the reader has opened or written, by the name of its file. */
  [key: `lesson:${string}`]: { version: 1; source: string };
  /** A student's Python for an exercise, by its lesson and id. */
  [key: `draft:${string}`]: { version: 1; source: string };
  /** The latest of a student's functions of this name that has passed. */
  [key: `piece:${string}`]: { version: 1; source: string };
  /** What solved an exercise, by its lesson and id: a typed number or an option's text. Otherwise it is empty. */
  [key: `solved:${string}`]: { version: 1; answer: string };
  /** The number that was typed last for an exercise, whether or not it was checked. */
  [key: `typed:${string}`]: { version: 1; answer: string };
  /**
   * A student's answer to a question of an assignment, with the assignment's title. The key ends with the assignment,
   * the student and the question, as a JSON list.
   */
  [key: `answer:${string}`]: { version: 1; title?: string } & Answer;
  /** That answer as it was when it last went into a hand-in, or came from one. */
  [key: `handed:${string}`]: { version: 1 } & Answer;
  /** Whoever last began an assignment here, with the ids that they have corrected, which may still hold answers. */
  student: { version: 1; formerIds?: string[] } & Student;
  /** The marking page's key, its class list, the hand-ins as they were read, and what has been settled about them. */
  marking: {
    version: 1;
    /** It is new at each change, so that a tab can tell whether another has made one. */
    stamp: number;
    key?: { name: string; source: string; isKept?: boolean };
    classList?: { name: string; text: string };
    files: ({ path: string; handIn: unknown } | { path: string; problem: string })[];
    /** A hand-in that has been chosen is given by its place among the files. */
    chosen: { file: number; despite: string[]; upTo?: number }[];
    accepted: string[];
  };
  /** The key ends with a JSON list that names the answer. See `nameOf` in marking/paper.ts. */
  [key: `judged:${string}`]: { version: 1 } & Judgement;
  /** What the checker of one release found in that answer. */
  [key: `ran:${string}`]: {
    version: 1;
    release: string;
    run: string;
    outcome: "right" | "wrong";
    fault?: string;
    finding?: unknown;
  };
  preferences: { version: 1; theme: Theme };
  progress: { version: 1; marks: Marks };
  drawing: { version: 1; width: number; pictures: Float32Array[] };
}
