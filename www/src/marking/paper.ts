// One student's hand-in, marked against the variants that their id deals. Of the file, only the id and the answers count.
import { answerTo } from "../homework/asked.ts";
import { deal, hash, plainId, type Variant } from "../homework/variants.ts";
import type { QuestionBlock } from "../markup/blocks.ts";
import { shownWithin } from "../markup/fill-question.ts";
import { judgeNumber } from "../markup/judge.ts";
import type { Core } from "../protocol/toys.ts";
import type { Answer, Judgement, Student } from "../storage/records.ts";
import { check, type Finding, ours, type Run } from "../tasks/checker.ts";
import { starterOf, tasks } from "../tasks/index.ts";
import type { Task } from "../tasks/task.ts";
import { type Person, plainName } from "./class-list.ts";
import type { Submission } from "./collect.ts";
import { submitterIn } from "./submitter.ts";
import { markingText } from "./text.ts";

const text = markingText.wrong;

export interface Mark {
  question: QuestionBlock;
  variant: Variant;
  /** What the hand-in holds, if the student saw the question. */
  given?: Answer;
  /** A choice is its option's place in the key. */
  answer: string;
  /** An answer is "lost" if it cannot be carried over to the key's question, as when its option has gone. */
  outcome: "right" | "wrong" | "blank" | "unrun" | "written" | "lost";
  /** What kind of wrong answer it is. HTML comes only from the assignment, and never from a student. */
  fault?: { html: string } | { text: string };
  finding?: Finding;
  /** What its judgement is kept under. */
  name: string;
  judgement?: Judgement;
}

export interface Paper extends Submission {
  marks: Mark[];
  /** Who gets its marks. A class list can make that another student than the one whom it names. */
  owner: Student;
  /** That student on the class list. */
  person?: Person;
}

function judge({ marking }: QuestionBlock, answer: string, { readings }: Variant): Pick<Mark, "outcome" | "fault"> {
  if (!answer.trim() || (marking.type === "program" && answer === starterOf(marking.task))) return { outcome: "blank" };
  if (marking.type === "program") return { outcome: "unrun" };
  if (marking.type === "written") return { outcome: "written" };
  if (marking.type === "choice") {
    const option = marking.options.find((_, index) => String(index) === answer);
    return option?.isRight
      ? { outcome: "right" }
      : { outcome: "wrong", fault: option ? { html: option.html } : { text: text.noOption } };
  }
  const { given, isRight, because } = judgeNumber(marking, answer, readings);
  if (isRight) return { outcome: "right" };
  const unnamed = Number.isFinite(given) ? text.number(shownWithin(given, marking.within)) : text.notNumber;
  return { outcome: "wrong", fault: because ? { html: because } : { text: unnamed } };
}

/** A judgement lasts through a later hand-in that has the same answer, and is never another student's. */
function nameOf({ path, handIn: { student, assignment } }: Submission, question: string, given?: Answer): string {
  const [submitter, answer] = [submitterIn(path), `${given?.asked}\n${given?.answer}`];
  const who = [plainId(student.id), ...(submitter ? [submitter.system, submitter.id] : [plainName(student.name)])];
  return JSON.stringify([assignment.identity, ...who, question, answer.length, hash(answer)]);
}

/** Marks all but the programs and the written answers. */
export async function paperOf(submission: Submission, questions: QuestionBlock[], core: Core): Promise<Paper> {
  const { student, answers, assignment } = submission.handIn;
  const mark = async (question: QuestionBlock): Promise<Mark> => {
    const given = answers.find((given) => given.question === question.id);
    // The student was dealt by the id of their own copy, which the lecturer may accept in place of the key's.
    const variant = await deal({ ...question, assignment: assignment.id }, student.id, core);
    const answer = answerTo(variant.asked, given);
    const lost = given?.answer.trim() && !answer && ({ outcome: "lost" } as const);
    const name = nameOf(submission, question.id, given);
    return { question, variant, given, answer, name, ...(lost || judge(question, answer, variant)) };
  };
  return { ...submission, owner: student, marks: await Promise.all(questions.map(mark)) };
}

/** All that a program's outcome depends on. */
export const runOf = ({ question: { marking }, variant, answer }: Mark) =>
  JSON.stringify([marking.type === "program" && marking.task, variant.seed, answer]);

/** A corrected key does not change what a program did, so it need not be run again. */
export function withRunsOf(earlier: Paper | undefined, paper: Paper): Paper {
  const marks = paper.marks.map((mark) => {
    const ran = mark.outcome === "unrun" && earlier?.marks.find((other) => runOf(other) === runOf(mark));
    return ran ? { ...mark, outcome: ran.outcome, fault: ran.fault, finding: ran.finding } : mark;
  });
  return { ...paper, marks };
}

/** `run` runs the student's code, and `runOurs` the slips that it is compared with. */
export async function markProgram(mark: Mark, core: Core, run: Run, runOurs: Run): Promise<void> {
  const { question, variant, answer } = mark;
  if (question.marking.type !== "program") return;
  const name = question.marking.task;
  const task = tasks[name] as Task;
  const finding = await check(
    [...ours(task.needs), { name, source: answer }],
    await task.cases(core, variant.seed),
    run,
    runOurs,
  );
  mark.finding = finding;
  mark.outcome = finding.kind === "right" ? "right" : "wrong";
  if (finding.kind === "wrong") mark.fault = { text: finding.slip ?? text.program };
  // Errors are grouped by their type, which comes before the colon.
  if (finding.kind === "error") mark.fault = { text: finding.failure.message.replace(/:.*/s, "") };
}

/** A lost answer has none, nor has a program until it is run, nor a written answer until every point is judged. */
export function earnedBeforeOverride({ outcome, question: { points, marking }, judgement }: Mark): number | undefined {
  if (outcome !== "written" || marking.type !== "written")
    return outcome === "unrun" || outcome === "lost" ? undefined : outcome === "right" ? points : 0;
  const ticks = marking.rubric.map(({ text }) => judgement?.ticks?.[text]);
  const earned = marking.rubric.reduce((sum, { worth }, index) => sum + (ticks[index] ? worth : 0), 0);
  return ticks.every((tick) => typeof tick === "boolean") ? Number(earned.toFixed(6)) : undefined;
}

/** What the key says of an answer. Running a program, or ticking a rubric, does not change it. */
export const basisOf = ({ question: { points, marking }, outcome }: Mark) =>
  marking.type === "program" ? `${points}` : `${points} ${outcome}`;

/** Whether its points were overridden under a key that said something else. */
export const isOverrideStale = (mark: Mark) =>
  mark.judgement?.points !== undefined && (mark.judgement.basis ?? basisOf(mark)) !== basisOf(mark);

export function earnedBy(mark: Mark): number | undefined {
  const given = mark.judgement?.points;
  if (isOverrideStale(mark)) return undefined;
  return given === undefined ? earnedBeforeOverride(mark) : Math.min(given, mark.question.points);
}

/** How an answer stands, once the lecturer's judgement is counted. */
export function standingOf(mark: Mark): "right" | "partly" | "wrong" | "blank" | "unrun" | "unjudged" {
  const earned = earnedBy(mark);
  if (earned === undefined) return mark.outcome === "unrun" ? "unrun" : "unjudged";
  if (earned === 0 && mark.outcome === "blank") return "blank";
  return earned === 0 ? "wrong" : earned === mark.question.points ? "right" : "partly";
}

export function totalOf({ marks }: Paper): number | undefined {
  const total = marks.reduce((sum, mark) => sum + (earnedBy(mark) ?? Number.NaN), 0);
  return Number.isNaN(total) ? undefined : Number(total.toFixed(6));
}
