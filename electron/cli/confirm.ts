import { InputError } from '#engine/errors';
import { confirmBakeoff, disclose } from '#engine/exchange/bundle/disclose';
import { readBakeoff } from '#engine/store/bakeoffs';
import { confirm } from './ask.ts';
import { print, printNote } from './output.ts';
import { withStore } from './with-store.ts';

export function confirmImported(reference: string, options: { yes?: boolean }): Promise<void> {
  return withStore(async (store) => {
    const bakeoff = readBakeoff(store, reference);
    if (bakeoff.trust !== 'unconfirmed') return printNote(`"${bakeoff.name}" is already allowed to run.`);
    const { parts, digest } = disclose(store, bakeoff);
    for (const { subject, facts } of parts)
      print([subject, ...facts.map(([label, value]) => `  ${label}: ${value.replaceAll('\n', '\n    ')}`)].join('\n'));
    if (!options.yes && !(await confirm('Allow all of this on this machine?')))
      throw new InputError('Nothing was allowed. Add --yes to allow all of the above.');
    confirmBakeoff(store, bakeoff.id, digest);
    printNote(`"${bakeoff.name}" may now run.`);
  });
}
