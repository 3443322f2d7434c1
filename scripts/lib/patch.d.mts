export function patch(text: string, pattern: string | RegExp, replacement: string, what: string): string;
