// Puts a stage of any kind on the page, and tells what it shows.
import { prefersStillness } from "../draw/preferences.ts";
import type { Seen, StageSetup } from "../lessons/lesson.ts";
import { Player } from "../player/player.ts";
import { queryOf } from "../protocol/link.ts";
import { afresh, type Opening } from "../protocol/run.ts";
import { FULL_SPEED } from "../run/runner.ts";
import { HeavyFigure } from "./heavy-figure.ts";
import { OneRowView } from "./one-row-view.ts";

export interface Stage {
  element: HTMLElement;
  seen(): Seen;
  /** Carries out the experiment that a prediction is about. */
  run(): void;
  /** The run that the Lab should open, if the stage has one. */
  place(): Opening | undefined;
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
  player.open(afresh(preset.settings), { touched: false, autoplay: false });
  const { pair, runner, steering } = player;
  return {
    element: player,
    seen: () =>
      pair.loading || pair.playing
        ? {}
        : {
            run: runner.snapshot,
            rival: pair.second?.snapshot,
            picked: player.picked,
            figures: runner.study?.done ? runner.study.figures : undefined,
          },
    run() {
      if (study?.atOnce) return;
      if (prefersStillness()) pair.speed = FULL_SPEED;
      steering.open(afresh(preset.settings), true);
      pair.play();
    },
    place: () => pair.place,
  };
}

export function makeStage(name: string, setup: StageSetup, changed: () => void): Stage {
  if ("player" in setup) return playerStage(setup, changed);
  if ("oneRow" in setup) {
    const view = new OneRowView(setup.oneRow, changed);
    return { element: view, seen: () => ({ row: view.state }), run: () => view.experiment(), place: () => undefined };
  }
  const figure = new HeavyFigure(name, setup.heavy, changed);
  return {
    element: figure,
    seen: () => ({ figures: figure.complete }),
    run() {},
    place: () => afresh(setup.heavy.settings),
  };
}
