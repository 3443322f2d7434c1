// Changes text that this project did not write, and that a new version of a tool or library may word differently.

/** Like `text.replace`, but throws if nothing matches. `what` names the text in the message. */
export function patch(text, pattern, replacement, what) {
  const isFound = typeof pattern === "string" ? text.includes(pattern) : text.search(pattern) >= 0;
  if (!isFound) throw new Error(`Cannot patch ${what}: nothing in it matches ${pattern}. Update the pattern.`);
  return text.replace(pattern, replacement);
}
