/** For a whole fit or study, in milliseconds. It only ends a hang, so it suits a busy core and a software GPU. */
export const LONG_WAIT = 300_000;
