import which from 'which';

/** The program's path, or null so that its tests skip. In CI a missing program is a failure. */
export function programOrSkip(...names: string[]) {
  const path = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? null;
  if (!path && process.env.CI === 'true') throw new Error(`CI needs ${names.join(' or ')} on PATH.`);
  return path;
}
