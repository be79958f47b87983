const POSIX_WORD = /(?:"(?:\\[^]|[^"\\])*"?|'[^']*'?|\\[^]|[^ \t\r\n"'\\])+/g;
const POSIX_PART = /"((?:\\[^]|[^"\\])*)"?|'([^']*)'?|\\([^])/g;
const WINDOWS_WORD = /(?:\\\\|\\"|"(?:\\\\|\\"|[^"])*"?|[^ \t\r\n"])+/g;

export function withoutComments(command: string): string {
  return command
    .split('\n')
    .filter((line) => !line.trim().startsWith('#'))
    .join('\n');
}

/** Splits a `cmd` as llama-swap does. No shell is involved, and on Windows single quotes do not group. */
export function splitCommand(command: string, platform = process.platform): string[] {
  const text = withoutComments(command).replace(/\\[ \t\r]*(?=\n|$)/g, ' ');
  if (platform === 'win32') {
    const unquote = (_all: string, slashes: string, quote: string): string =>
      quote ? '\\'.repeat(slashes.length >> 1) + (slashes.length % 2 ? '"' : '') : slashes;
    return (text.match(WINDOWS_WORD) ?? []).map((word) => word.replace(/(\\*)("?)/g, unquote));
  }
  const unquote = (_all: string, double?: string, single?: string, escaped?: string): string =>
    double?.replace(/\\([$`"\\])/g, '$1') ?? single ?? escaped ?? '';
  return (text.match(POSIX_WORD) ?? []).map((word) => word.replace(POSIX_PART, unquote));
}

export function joinCommand(words: readonly string[], platform = process.platform): string {
  const escape = (word: string): string =>
    platform === 'win32'
      ? word.replace(/(?<!\\)(\\*)"/g, '$1$1\\"').replace(/(?<!\\)\\+$/, '$&$&')
      : word.replace(/["\\]/g, String.raw`\$&`);
  return words.map((word) => (/^[\w@%+=:,./${}-]+$/.test(word) ? word : `"${escape(word)}"`)).join(' ');
}

/** The last value of a flag, written as two words or with `=`. */
export function valueOf(words: readonly string[], flags: readonly string[]): string | undefined {
  return words
    .flatMap((word, at) => {
      if (flags.includes(word)) return words[at + 1] ?? [];
      return flags.some((flag) => word.startsWith(`${flag}=`)) ? word.slice(word.indexOf('=') + 1) : [];
    })
    .at(-1);
}

/** The words without these flags and their values. */
export function withoutFlags(words: readonly string[], flags: readonly string[]): string[] {
  return words.filter((word, at) => !flags.includes(word.split('=')[0] ?? '') && !flags.includes(words[at - 1] ?? ''));
}
