import { existsSync } from 'node:fs';
import { suiteSchema } from '#shared/suite';
import { type FormatReference, sourceOf, withPaths } from '#shared/suite-reference';
import { InputError } from '../../errors.ts';
import { refuse, validate } from '../../files/validate.ts';
import { resolveUserPath } from '../../paths.ts';
import type { SuiteOnDisk } from '../load-suite.ts';
import { repeatedNames } from '../structure.ts';
import { readBfcl, recogniseBfcl } from './bfcl.ts';
import type { Converted } from './converted.ts';
import { readHaVoice, recogniseHaVoice } from './ha-voice/read-ha-voice.ts';
import { readHarbor, recogniseHarbor } from './harbor.ts';

function convert(reference: FormatReference): Converted {
  switch (reference.format) {
    case 'ha-voice':
      return readHaVoice(reference);
    case 'bfcl':
      return readBfcl(reference);
    case 'harbor':
      return readHarbor(reference);
  }
}

/** The suites of another tool that a bare path stands for. None, if it is not such a path. */
export function recogniseFormat(path: string): FormatReference[] {
  return [recogniseHaVoice, recogniseBfcl, recogniseHarbor].flatMap((recognise) => recognise(path));
}

/** Another tool's suite as one of ours. Paths start from `base`, and `place` is where the reference was written. */
export function readFormat(written: FormatReference, base: string, place?: string): SuiteOnDisk {
  const reference = withPaths(written, (path) => {
    const whole = resolveUserPath(base, path);
    if (!existsSync(whole)) throw new InputError(`${place ? `${place}: ` : ''}There is no ${whole}. Check the path.`);
    return whole;
  });
  const { suite: converted, places, files } = convert(reference);
  const locate: SuiteOnDisk['locate'] = ([head, index]) =>
    (head === 'cases' && places[Number(index)]) || reference.path;
  if (places.length === 0) throw new InputError(`${reference.path} has no cases. Check the path.`);
  const suite = validate(suiteSchema, converted, locate);
  const ids = suite.cases.map(({ id }) => id);
  const repeats = repeatedNames(ids, (index) => ['cases', index, 'id']);
  if (repeats.length > 0) refuse(repeats, locate);
  return { suite, source: sourceOf(reference), locate, files: { suite: reference.path, foreign: files } };
}
