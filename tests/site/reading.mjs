// What the tests of lessons share.
import { playerIn } from "./player.mjs";
import { expect } from "./support.mjs";
import { LONG_WAIT, settled } from "./waits.mjs";

export const blockOf = (page, id) => page.locator(`.block[data-anchor="${id}"]`);
export const buttonIn = (root, name) => root.getByRole("button", { name, exact: true });

/** A run is made only when it comes near the screen. */
export async function show(page, figure) {
  await figure.scrollIntoViewIfNeeded();
  await settled(figure);
  return playerIn(page, figure);
}

export async function openLesson(page, query) {
  await page.goto(`./#course?${query}`);
  await page.locator("article.lesson h1").waitFor();
}

export async function showEveryFigure(page) {
  for (const figure of await page.locator(".block:has(> figure)").all()) await show(page, figure);
}

export async function check(exercise, verdict) {
  await buttonIn(exercise, "Check").click();
  await expect(exercise.locator(".verdict")).toContainText(verdict, { timeout: LONG_WAIT });
}

export async function answer(exercise, typed, verdict) {
  await exercise.getByLabel("Your answer").fill(typed);
  await check(exercise, verdict);
}
