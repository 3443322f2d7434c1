// Decides what a change of setting does to a run: it edits the run under way, starts a new one, or is refused.
import { layoutOf } from "../protocol/catalogue.ts";
import { type Edit, type RunPoint, settingsAt, startOf } from "../protocol/run.ts";
import {
  comparedSettings,
  isDataSetting,
  keepingCompared,
  type RunSettings,
  type SettingName,
  tableFor,
  type Value,
} from "../protocol/settings.ts";
import { Cancelled, WorkerCrash } from "../protocol/worker-connection.ts";
import type { RunnerPair } from "../run/runner-pair.ts";
import type { Preset } from "./preset.ts";
import { problemWith } from "./setting-values.ts";
import { playerText } from "./text.ts";

/** Which of two compared runs a control belongs to. */
export type Side = "first" | "second";

export class RunController {
  /** The settings that the controls show. Just after a change, the worker may not have them yet. */
  settings: RunSettings;
  refused: { message: string } | undefined;
  /** Whether the reader has done anything to the run. */
  touched = false;
  /** The reader's data set that was last in use. */
  own: RunSettings["own"];
  readonly #pair: RunnerPair;
  readonly #preset: Preset;
  #opened: RunPoint | undefined;
  /** Changes that wait for a replay to reach its step. */
  #edits: Omit<Edit, "step">[] = [];
  /** Whether a change to the comparison waits too. */
  #comparesNext = false;

  constructor(pair: RunnerPair, preset: Preset) {
    this.#pair = pair;
    this.#preset = preset;
    this.settings = preset.settings;
  }

  open(point: RunPoint, touched: boolean): void {
    this.touched = touched;
    this.refused = undefined;
    this.#opened = point;
    this.#forgetWaiting();
    this.settings = settingsAt(point.run, point.step);
    this.own = this.settings.own ?? this.own;
    this.#pair.pause();
    this.#pair.open(point);
  }

  change(side: Side, name: SettingName, value: Value): void {
    const second = comparedSettings(this.settings);
    const problem = problemWith((side === "second" && second) || this.settings, name, value);
    this.refused = problem === undefined ? undefined : { message: playerText.keptValue(problem) };
    if (this.refused) return;
    const change = { ...this.#preset.implied?.[name]?.[String(value)], [name]: value };
    // Choosing another data set resets the number of rows. Choosing another model for the second run resets its
    // settings.
    const cleared = name === "dataset" && {
      rows: undefined,
      own: value === "own" ? this.own : undefined,
      file: undefined,
    };
    const versus = { ...(name !== "model" && this.settings.versus), ...change };
    if (side === "second") {
      this.compareWith(versus);
      return;
    }
    // Two compared runs share their data. Any other change to the first leaves the second as it is.
    const changed = { ...this.settings, ...cleared, ...change };
    if (layoutOf(changed) !== layoutOf(this.settings))
      Object.assign(changed, this.#preset.implied?.layout?.[layoutOf(changed)]);
    const settings = second && !isDataSetting(name) ? keepingCompared(changed, second) : changed;
    const { loading, snapshot, target, trouble } = this.#pair.first;
    const hasLearned = Boolean(loading ? target?.step : snapshot?.status.step);
    if (trouble || !hasLearned || !tableFor(settings)[name]?.live) {
      this.restart(settings);
      return;
    }
    this.settings = settings;
    this.touched = true;
    this.#edits.push({ name, value });
    if (!loading) this.#sendEdits();
  }

  #forgetWaiting(): void {
    this.#edits = [];
    this.#comparesNext = false;
  }

  #sendEdits(): void {
    const { settings } = this;
    const { first } = this.#pair;
    const { canStep } = first;
    const sent = this.#edits.splice(0).map((edit) => first.edit(edit));
    if (settings.versus && !this.#comparesNext) sent.push(first.compareWith(settings.versus));
    // If the model refuses the edit, as it does when asked to take features away, a new run is started instead.
    Promise.all(sent).then(
      () => canStep || this.#pair.play(),
      (error) => error instanceof Cancelled || error instanceof WorkerCrash || this.restart(settings),
    );
  }

  /** Starts, changes or ends a comparison, and keeps the first run's fit. */
  compareWith(differences: RunSettings["versus"]): void {
    const { first } = this.#pair;
    // The refusal of some other run is no reason to give up the fit that remains.
    if (first.trouble?.kind === "refusal" && first.holdsRun) first.trouble = undefined;
    const { point, loading, target, trouble } = first;
    if (loading && target?.step && !trouble) {
      this.settings = { ...this.settings, versus: differences };
      this.#comparesNext = true;
      return;
    }
    if (!point || loading || (trouble && trouble.kind !== "study")) {
      this.restart({ ...this.settings, versus: differences });
      return;
    }
    // The second run inherits the settings that the first began with, so it is told of those that have changed since.
    const edited = point.run.edits.filter(() => (differences?.model ?? this.settings.model) === this.settings.model);
    const versus = differences && {
      ...Object.fromEntries(edited.map(({ name }) => [name, this.settings[name]])),
      ...differences,
    };
    this.settings = { ...this.settings, versus };
    this.touched = true;
    // The call fails only if the run has been replaced or has crashed, and the page then shows that.
    this.#pair.compareWith(point, versus).catch(() => {});
  }

  /** Starts a new run. It plays if the old one was playing or had ended, and stays paused if the reader had paused. */
  restart(settings: RunSettings): void {
    const plays = this.#pair.playing || !this.#pair.canStep;
    this.settings = settings;
    this.touched = true;
    this.#opened = undefined;
    this.#forgetWaiting();
    this.#pair.restart(settings);
    if (plays) this.#pair.play();
  }

  reset(): void {
    this.#forgetWaiting();
    this.refused = undefined;
    this.#pair.pause();
    this.#pair.open(startOf(this.settings));
  }

  /** After a crash, carries on from where the run stood. */
  recover(): void {
    this.#pair.open(this.#pair.point ?? this.#opened ?? startOf(this.settings));
    this.#pair.play();
  }

  /**
   * Sets the controls from the snapshot when the run is idle. They differ from it after a rewind past an edit, and when
   * a new run was refused and the old one remains.
   */
  follow(): void {
    const { snapshot, loading, trouble, isBusy } = this.#pair.first;
    if (!loading && this.#edits.length > 0) this.#sendEdits();
    else if (!loading && !isBusy && this.#comparesNext) {
      this.#comparesNext = false;
      this.compareWith(this.settings.versus);
    } else if (snapshot && !loading && !this.#comparesNext && (trouble?.kind === "refusal" || !isBusy)) {
      this.settings = snapshot.settings;
      if (trouble?.kind === "refusal") this.#pair.restoreSecond();
    }
  }
}
