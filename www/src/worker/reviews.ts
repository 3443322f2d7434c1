// Makes the reviews that the page asks for.
import { Assessment, pairedDifference, restatedQuestions, Stability } from "hidden-bits";
import type { Context } from "../models/common/worker/study.ts";
import type { ReviewName, ReviewRequest, ReviewResults, ReviewState } from "../protocol/reviews.ts";
import { settingOf } from "../protocol/settings.ts";
import type { Session } from "../session/session.ts";
import { SlicedWork } from "./sliced-work.ts";

/** A score is taken on at most this many rows. */
const SCORED_ROWS = 1000;
/** A larger table's likelihood would keep the worker busy for too long. */
const MOST_CELLS_FOR_BIC = 2_000_000;

type Review<Result> = (
  session: Session,
  freeLater: Context["freeLater"],
  request: ReviewRequest,
) => AsyncGenerator<Result | undefined>;

const reviews: { [Name in ReviewName]: Review<ReviewResults[Name]> } = {
  async *score({ model, source, settings }, freeLater) {
    const options = { heldOut: source.heldOut, rows: SCORED_ROWS, seed: settingOf(settings, "seed") };
    const assessment = freeLater(new Assessment(model, options));
    while (!(await assessment.step()).done) yield;
    yield { ...assessment.status(), scores: assessment.scores() };
  },

  async *lead(_session, _freeLater, { scores }) {
    yield scores && pairedDifference(...scores);
  },

  async *stability({ model }, freeLater) {
    const stability = freeLater(new Stability(model));
    for (let shown = 0, done = false; !done; ) {
      const step = await stability.step();
      yield step.draws > shown ? { ...step, intervals: stability.intervals() } : undefined;
      shown = step.draws;
      done = step.done;
    }
  },

  async *findings({ model, done }) {
    const restated = restatedQuestions(model);
    yield { restated };
    if (done && "likelihood" in model && model.rows * model.columns <= MOST_CELLS_FOR_BIC)
      yield { restated, complexity: await model.likelihood() };
  },

  async *accuracy(session) {
    yield await session.accuracy();
  },
};

const underWay = new Map<ReviewName, { key: string; work: SlicedWork<ReviewResults[ReviewName]> }>();

export function advanceReview(request: ReviewRequest, session: Session, milliseconds: number): Promise<ReviewState> {
  const { name, key } = request;
  let review = underWay.get(name);
  if (review?.key !== key) {
    review?.work.free();
    review = {
      key,
      work: new SlicedWork<ReviewResults[ReviewName]>((freeLater) => reviews[name](session, freeLater, request)),
    };
    underWay.set(name, review);
  }
  return review.work.advance(milliseconds);
}

export function endReviews(): void {
  for (const { work } of underWay.values()) work.free();
  underWay.clear();
}
