// What the tests of Python exercises share.
import { programs } from "./programs.mjs";
import { blockOf, buttonIn, check, openLesson } from "./reading.mjs";

export async function openTask(page, name) {
  const [chapter, id] = programs[name].at;
  await openLesson(page, `lesson=${chapter}&at=${id}`);
  if (chapter.endsWith("practice")) {
    await page.getByLabel("Student id").fill("s1");
    await buttonIn(page, "Begin").click();
  }
  return blockOf(page, id);
}

export async function submit(exercise, source, verdict) {
  await exercise.getByRole("textbox").fill(source);
  await check(exercise, verdict);
}
