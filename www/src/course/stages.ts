// Puts a stage of any kind on the page, and tells what it shows.
import { prefersReducedMotion } from "../draw/preferences.ts";
import type { StageSetup, StageState } from "../lessons/lesson.ts";
import { Player } from "../player/player.ts";
import { queryOf } from "../protocol/link.ts";
import { type RunPoint, startOf } from "../protocol/run.ts";
import { FULL_SPEED } from "../run/clock.ts";
import { HeavyFigure } from "./heavy-figure.ts";
import { OneRowView } from "./one-row-view.ts";

export interface Stage {
  element: HTMLElement;
  stageState(): StageState;
  /** Carries out the experiment that a prediction is about. */
  run(): void;
  /** The run that the Lab should open, if the stage has one. */
  point(): RunPoint | undefined;
}

function playerStage({ player: preset, study }: Extract<StageSetup, { player: unknown }>, changed: () => void): Stage {
  let studied = "";
  const player = new Player(
    { ...preset, chosen: { ...preset.chosen, figures: study?.figures } },
    {
      changed({ runner, pair }) {
        const { snapshot } = runner;
        const state =
          snapshot && !pair.loading && (study?.atOnce || snapshot.status.done)
            ? queryOf(snapshot.run, snapshot.position)
            : "";
        if (study && state !== "" && state !== studied) runner.beginStudy(study.name);
        studied = state;
        changed();
      },
    },
  );
  player.open(startOf(preset.settings), { touched: false, autoplay: false });
  const { pair, runner, controller } = player;
  return {
    element: player,
    stageState: () =>
      pair.loading || pair.playing
        ? {}
        : {
            run: runner.snapshot,
            second: pair.second?.snapshot,
            picked: player.picked,
            figures: runner.study?.done ? runner.study.figures : undefined,
          },
    run() {
      if (study?.atOnce) return;
      if (prefersReducedMotion()) pair.speed = FULL_SPEED;
      controller.open(startOf(preset.settings), true);
      pair.play();
    },
    point: () => pair.point,
  };
}

export function makeStage(name: string, setup: StageSetup, changed: () => void): Stage {
  if ("player" in setup) return playerStage(setup, changed);
  if ("oneRow" in setup) {
    const view = new OneRowView(setup.oneRow, changed);
    return {
      element: view,
      stageState: () => ({ row: view.state }),
      run: () => view.experiment(),
      point: () => undefined,
    };
  }
  const figure = new HeavyFigure(name, setup.heavy, changed);
  return {
    element: figure,
    stageState: () => ({ figures: figure.complete }),
    run() {},
    point: () => startOf(setup.heavy.settings),
  };
}
