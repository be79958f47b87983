import { parseGGUFQuantLabel } from '@huggingface/gguf';
import { InputError } from '#engine/errors';
import { groupBy, sumBy } from '#shared/collections';
import { formatMebibytes } from '#shared/format';
import type { Quantisation, RepositoryListing } from '#shared/model';
import { partsOf, stemOf } from './split-files.ts';

export type HubFile = Quantisation['files'][number];

export function groupQuantisations(files: readonly HubFile[]): Quantisation[] {
  const models = [
    ...groupBy(
      files.filter(({ path }) => /\.gguf$/i.test(path) && !isCompanion(path)),
      ({ path }) => partsOf(path)[0],
    ),
  ];
  const byLabel = groupBy(models, ([path]) => parseGGUFQuantLabel(path));
  const byStem = groupBy(models, ([path]) => stemOf(path));
  return models
    .map(([path, parts]) => {
      const label = parseGGUFQuantLabel(path);
      const fileName = byStem.get(stemOf(path))?.length === 1 ? stemOf(path) : path;
      return {
        name: label && byLabel.get(label)?.length === 1 ? label : fileName,
        bytes: sumBy(parts, (part) => part.bytes),
        files: parts.toSorted((a, b) => (a.path < b.path ? -1 : 1)),
      };
    })
    .sort((a, b) => a.bytes - b.bytes);
}

/** `wanted` is a listed name, or how one file's name ends, in any letter case. It may be left out if there is one. */
export function chooseQuantisation(listing: RepositoryListing, wanted: string | undefined): Quantisation {
  const { repository, quantisations } = listing;
  if (quantisations.length === 0)
    throw new InputError(`${repository} has no GGUF model. Look for a GGUF version of it.`);
  const matches = wanted === undefined ? quantisations : matching(quantisations, wanted.toLowerCase());
  const [match] = matches;
  if (match && matches.length === 1) return match;
  const choices = (match ? matches : quantisations).map(
    ({ name, bytes }) => `\n  ${repository}:${name} (${formatMebibytes(bytes / 2 ** 20)})`,
  );
  throw new InputError(`${repository} has ${match ? 'several models' : `no ${wanted}`}. Name one:${choices.join('')}`);
}

function matching(quantisations: Quantisation[], wanted: string): Quantisation[] {
  const exact = quantisations.filter(({ name }) => name.toLowerCase() === wanted);
  if (exact.length > 0) return exact;
  const words = (name: string): string => `-${stemOf(name).toLowerCase().replace(/[/._]/g, '-')}`;
  return quantisations.filter(({ files }) => files.some(({ path }) => words(path).endsWith(words(wanted))));
}

/** A projector or an importance matrix. A model made with such a matrix has a quantisation in its name as well. */
function isCompanion(path: string): boolean {
  return /mmproj[^/]*$/i.test(path) || (/imatrix/i.test(path) && !parseGGUFQuantLabel(path));
}
