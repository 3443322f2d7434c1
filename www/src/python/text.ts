// What is said when Python itself has trouble.

export const pythonText = {
  notFetched: "Python could not be downloaded. Check your connection, and try again.",
  notStarted: (cause: string) =>
    `Python could not start in this browser (${cause}). Download the code, and run it elsewhere.`,
  tooLong: (seconds: number) => `It was stopped after ${seconds} seconds. Look for a loop that never ends.`,
  flood: "It was stopped, because it printed too much. Look for a print in a loop that never ends.",
  tooLarge: "It returned far more than was asked for. Check what it returns.",
  crashed: "Python crashed, and has been restarted. Look for a function that calls itself without end.",
};
