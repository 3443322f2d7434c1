// What the element does when its `figure` attribute names one of the course's small figures.
import { prefersReducedMotion } from "../draw/preferences.ts";
import { type ToyName, toyNamed, toyNames } from "../toys/index.ts";
import { controlNames, readSetting, type Toy, type ToySettings } from "../toys/toy.ts";
import { ToyState } from "../toys/toy-state.ts";
import { readOptions } from "./options.ts";
import { embedText as text } from "./text.ts";
import { ToyBox } from "./toy-box.ts";

export interface ToyStatus {
  figure: ToyName;
  step: number;
  done: boolean;
}

function readSettings(toy: Toy, typed: string, problems: string[]): ToySettings {
  const read = (pair: string) => {
    const [name = "", value = ""] = pair.split(/=(.*)/);
    try {
      return [[name, readSetting(toy, name, value)]];
    } catch (error) {
      problems.push((error as Error).message);
      return [];
    }
  };
  return Object.fromEntries(typed.match(/\S+/g)?.flatMap(read) ?? []);
}

export class ToyEmbed {
  readonly state: ToyState;
  readonly box: ToyBox;
  readonly problems: string[] = [];
  /** Whether it should start playing the next time that it becomes visible. */
  #plays: boolean;
  #visible = false;

  constructor(
    query: URLSearchParams,
    emit: (type: "ready" | "play" | "pause" | "step" | "done" | "error", detail?: unknown) => void,
  ) {
    const typed = query.get("figure") ?? "";
    if (!toyNamed(typed)) this.problems.push(text.notAmong("figure", typed, toyNames));
    const name = (toyNamed(typed) ? typed : toyNames[0]) as ToyName;
    const toy = toyNamed(name) as Toy;
    const wanted = query.has("controls") ? (query.get("controls")?.match(/[^\s,]+/g) ?? []) : toy.controls;
    for (const word of wanted)
      if (!controlNames(toy).includes(word)) this.problems.push(text.notAmong("controls", word, controlNames(toy)));
    const { theme, autoplay } = readOptions(
      new URLSearchParams([...query].filter(([name]) => name === "theme" || name === "autoplay")),
      this.problems,
    );
    this.state = new ToyState(name, readSettings(toy, query.get("set") ?? "", this.problems));
    this.box = new ToyBox(
      this.state,
      wanted.filter((word) => controlNames(toy).includes(word)),
      theme,
    );
    this.#plays = autoplay && !prefersReducedMotion();

    let told: { status?: ToyStatus; playing: boolean; problem?: string } = { playing: false };
    this.state.addEventListener("change", () => {
      const [before, { playing, problem, isSettled }] = [told, this.state];
      const status = isSettled ? this.status : before.status;
      told = { status, playing, problem };
      if (problem && problem !== before.problem) emit("error", { message: problem });
      if (status && status.step !== before.status?.step) emit(before.status ? "step" : "ready");
      if (playing !== before.playing) emit(playing ? "play" : "pause");
      if (status?.done && !before.status?.done) emit("done");
    });
  }

  get status(): ToyStatus | undefined {
    const { name, solved, steps, toy, canStep } = this.state;
    return solved && { figure: name, step: steps, done: toy.step !== undefined && !canStep };
  }

  async command(name: "play" | "pause" | "step" | "reset"): Promise<void> {
    this.#plays = name === "play" && !this.#visible;
    this.state.pause();
    if (!this.#plays) await this.state[name]();
  }

  followVisibility(visible: boolean): void {
    const plays = this.#plays || this.state.playing;
    [this.#visible, this.#plays] = [visible, plays && !visible];
    if (plays && visible) this.state.play();
    else this.state.pause();
  }
}
