// What is said when Python itself has trouble.

export const pythonText = {
  notFetched: "Python could not be downloaded. Check your connection, and try again.",
  notStarted: (cause: string) =>
    `Python could not start (${cause}). Try again, or use another browser. If that fails too, the page’s host may be blocking it.`,
  silent: (seconds: number) => `it gave no answer for ${seconds} seconds`,
  tooLong: (seconds: number) => `It was stopped after ${seconds} seconds. Look for a loop that never ends.`,
  tooLarge: "It returned far more than was asked for. Check what it returns.",
  trespass:
    "It was stopped, because it reached outside Python. JavaScript, C functions and sockets cannot be used here.",
  crashed: "Python crashed, and has been restarted. Look for a function that calls itself without end.",
  notChecked: (file: string, cause: string) =>
    `A program in ${file} could not be checked (${cause}), so mark it by hand.`,
  restore: "Restore the starting code",
};
