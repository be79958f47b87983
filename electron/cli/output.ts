/** Models and files can hold terminal escapes; they are shown, never obeyed. */
export function inert(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Results go to stdout. */
export function print(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Progress and notices go to stderr. */
export function printNote(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

export function printError(text: string): void {
  printNote(`error: ${text}`);
}
