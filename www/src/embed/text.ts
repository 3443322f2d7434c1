// The sentences on what is wrong with an embed's attributes or files.
import { count } from "../util/format.ts";

const quoted = (text: string) => `“${text.slice(0, 40)}”`;

export const embedText = {
  problems: (problems: string[]) => `Part of this embed could not be used. ${problems.slice(0, 3).join(" ")}`,
  notAmong: (name: string, word: string, options: readonly string[]) =>
    `Its ${name} cannot be ${quoted(word)}. Choose from ${options.join(", ")}.`,
  notWithin: (name: string, typed: string, least: number, most: number) =>
    `Its ${name} must be a ${least === 0 ? "whole " : ""}number from ${least} to ${count(most)}, but it is ${quoted(typed)}.`,
  noAttribute: (name: string) => `An embed has no attribute called ${quoted(name)}. Check its spelling.`,
  notPacked: "This file does not hold what that needs. Export it again from the site, with the data set chosen.",
  notFetched: (home: string) =>
    `A file beside ${home} could not be downloaded. Check the connection, and that the site allows requests from other origins. With no network, use “One file”.`,
};
