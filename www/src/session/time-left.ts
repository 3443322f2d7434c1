// How long a fit has still to go, judged by its progress so far.

/** A fit gets an estimate once it has worked for this long, and if as long again is left. */
const LONG_MS = 3000;

export class TimeLeft {
  /** The time spent in steps. Pauses and slow motion add nothing to it. */
  #workedMs = 0;
  #progressMade = 0;
  #isLong = false;

  /** Counts one step, which raised the model's estimate of its progress by `gain`. */
  add(milliseconds: number, gain: number): void {
    this.#workedMs += milliseconds;
    this.#progressMade += gain;
  }

  /** A change of settings has made the work done so far `factor` times as large a share of the whole. */
  rescale(factor: number): void {
    if (factor > 0 && Number.isFinite(factor)) this.#progressMade *= factor;
  }

  get workedMs(): number {
    return this.#workedMs;
  }

  /** Gives nothing for a fit that is short, or has ended. */
  of(progress: number): { progress: number; seconds: number } | undefined {
    if (progress === 1 || this.#progressMade <= 0 || this.#workedMs < LONG_MS) return undefined;
    const milliseconds = ((1 - progress) * this.#workedMs) / this.#progressMade;
    this.#isLong ||= milliseconds > LONG_MS;
    return this.#isLong ? { progress, seconds: milliseconds / 1000 } : undefined;
  }
}
