/** The most workers that help with one fit. Beyond this many, sending the jobs takes as long as it saves. */
export const MAX_HELPERS = 7;
