import { posix } from 'node:path';

const CACHE_FOLDERS =
  /(^|\/)(__pycache__|\.(\w+_cache|cache|git|hypothesis|[tn]ox)|[^/]+\.egg-info|node_modules\/\.vite[\w-]*)\//;
const CACHE_FILES = /\.(pyc|tsbuildinfo)$|(^|\/)\.(coverage|eslintcache)$/;

/** A path as the workspace knows it, however a model spelt it. */
export function workspacePath(written: string): string {
  return (
    posix
      .normalize(written.trim() || '.')
      .replace(/^\/workspace(\/|$)/, '')
      .replace(/\/$/, '') || '.'
  );
}

/** What tools leave behind by themselves, which is no change of the model's. */
export function isToolCache(path: string): boolean {
  return CACHE_FOLDERS.test(path) || CACHE_FILES.test(path);
}

/** Whether the whole text fits a pattern in which `*` stands for anything. */
export function fitsWildcards(pattern: string, text: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined) return text === pattern;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of parts) at = at === -1 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
  return at !== -1 && text.endsWith(last) && text.length - last.length >= at;
}

/** `pattern` is a file, a folder, or either with wildcards. */
export function isWithin(pattern: string, path: string): boolean {
  const whole = workspacePath(pattern).replace(/\*\*\/?/g, '*');
  return whole === '.' || fitsWildcards(whole, path) || fitsWildcards(`${whole}/*`, path);
}
