import type { Bakeoff } from '#shared/bakeoff';
import { nameUnder } from '#shared/bakeoff-file';
import { dossierSchema } from '#shared/qualification/candidate';
import { InputError } from '../errors.ts';
import { saveContestant } from '../store/contestants.ts';
import { readDossier, recordIsOut, renameContestant, saveDossier } from '../store/qualifications.ts';
import type { Store } from '../store/store.ts';
import { decide } from './judge.ts';
import { readEvidence } from './read-evidence.ts';

/** A void campaign keeps its trials under another name, and its candidate starts again from the first stage. */
export function restartVoidCampaigns(store: Store, bakeoff: Bakeoff): void {
  for (const contestant of bakeoff.contestants) {
    const { id, name, entry } = contestant;
    const evidence = readEvidence(store, bakeoff, contestant);
    const { dossier } = evidence;
    if (dossier.isSuperseded || decide(evidence).status !== 'void') continue;
    store.write(() => {
      renameContestant(store, id, unusedName(bakeoff, `${name} (void campaign ${dossier.campaign})`));
      saveDossier(store, id, { ...dossier, isSuperseded: true });
      recordIsOut(store, id, true);
      const next = saveContestant(store, bakeoff.id, name, entry);
      saveDossier(store, next, dossierSchema.parse({ campaign: dossier.campaign + 1 }));
    });
  }
}

/** Enters the layout that a candidate's template accepts as a new candidate, and returns its name. */
export function enterAcceptedLayout(store: Store, bakeoff: Bakeoff, candidate: string): string {
  const contestant = bakeoff.contestants.find(({ name }) => name === candidate);
  const layout = contestant && readDossier(store, contestant.id).layout;
  if (!contestant?.entry || !layout) throw new InputError(`No other layout is on offer for "${candidate}".`);
  if (bakeoff.state === 'running') throw new InputError('The qualification is running. Wait for it, or pause it.');
  const name = nameUnder(candidate, layout);
  if (bakeoff.contestants.some((each) => each.name === name)) throw new InputError(`"${name}" is already entered.`);
  const { entry } = contestant;
  saveContestant(store, bakeoff.id, name, { ...entry, name, profile: layout, harness: { ...entry.harness, layout } });
  return name;
}

function unusedName({ contestants }: Bakeoff, wanted: string): string {
  let name = wanted;
  while (contestants.some((each) => each.name === name)) name += '′';
  return name;
}
