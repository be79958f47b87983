import type { Bakeoff, Contestant } from '#shared/bakeoff';
import type { Candidate } from '#shared/qualification/candidate';
import { ADMISSION_SUITE, FULL_SUITE, type Rules, runsOf } from '#shared/qualification/rules';
import { type Suite, tasksOf } from '#shared/suite';
import { InputError } from '../errors.ts';
import { fingerprint } from '../hash.ts';
import { listBakeoffs, readBakeoff } from '../store/bakeoffs.ts';
import { readDossier } from '../store/qualifications.ts';
import type { Store } from '../store/store.ts';
import { readSuite } from '../store/suites.ts';
import { readTrace } from '../store/traces.ts';
import { findTrials, readTrialWithoutTrace } from '../store/trial-queries.ts';
import { type Evidence, judge } from './judge.ts';
import type { Bank } from './scorecard.ts';
import { NEAR_GREEDY, NEEDS } from './tool-turns.ts';
import { type Conduct, conductOf, factsOf, type TrialFacts } from './trial-facts.ts';

const MOST_REMEMBERED = 20_000;

/** A trace never changes, and a live screen asks about the same ones several times a second. */
const conducts = new Map<string, Conduct>();

export function rulesOf({ name, settings }: Bakeoff): Rules {
  if (settings.qualification) return settings.qualification;
  throw new InputError(`"${name}" is not a qualification. Start one with \`bakeoff qualify FILE\`.`);
}

/** Newest first. */
export function listQualifications(store: Store): Bakeoff[] {
  return listBakeoffs(store).filter(({ settings }) => settings.qualification);
}

/** `latest` passes over ordinary bakeoffs. */
export function readQualification(store: Store, reference: string): Bakeoff {
  const bakeoff = reference === 'latest' ? listQualifications(store)[0] : readBakeoff(store, reference);
  if (!bakeoff) throw new InputError('There are no qualifications yet. Start one with `bakeoff qualify FILE`.');
  return bakeoff;
}

export function suitesOf(store: Store, { suites }: Bakeoff): Suite[] {
  return suites.flatMap(({ id }) => readSuite(store, id)?.suite ?? []);
}

export function banksOf(suites: readonly Suite[], settings: Parameters<typeof runsOf>[0]): Evidence['banks'] {
  const bank = (name: string): Bank => {
    const suite = suites.find((each) => each.name === name);
    if (!suite?.cases.length) throw new InputError(`The qualification lacks the scenarios of ${name}.`);
    return { suite: name, tasks: tasksOf(suite), runs: runsOf(settings, name) };
  };
  return { admission: bank(ADMISSION_SUITE), full: bank(FULL_SUITE) };
}

export function readEvidence(store: Store, bakeoff: Bakeoff, contestant: Contestant): Evidence {
  const { name, configuration, problem, peakMemoryMiB } = contestant;
  const [rules, dossier] = [rulesOf(bakeoff), readDossier(store, contestant.id)];
  const protocol = [bakeoff.suites.map(({ hash }) => hash), rules, NEAR_GREEDY, NEEDS];
  const rows = [...findTrials(store, bakeoff.id, { contestant: [name] })];
  return {
    name,
    identity: contestant.identity && fingerprint([contestant.identity, protocol, bakeoff.hardware, dossier.campaign]),
    configuration,
    dossier,
    problem,
    peakMemoryMiB,
    rules,
    banks: banksOf(suitesOf(store, bakeoff), bakeoff.settings),
    trials: rows.flatMap(({ id }) => readFacts(store, id) ?? []),
  };
}

export function readCandidates(store: Store, bakeoff: Bakeoff): Candidate[] {
  return bakeoff.contestants.map((contestant) => judge(readEvidence(store, bakeoff, contestant)));
}

function readFacts(store: Store, id: number): TrialFacts | null {
  const { task, verdict, tag, suite, case: scenario } = readTrialWithoutTrace(store, id);
  if (task?.kind !== 'agent' || !verdict) return null;
  const key = `${store.folder}:${id}:${task.tags.join()}`;
  let conduct = conducts.get(key);
  if (!conduct) {
    const trace = readTrace(store, id);
    if (!trace) return null;
    if (conducts.size >= MOST_REMEMBERED) conducts.clear();
    conducts.set(key, (conduct = conductOf(task, trace)));
  }
  return factsOf({ id, suite, scenario, owner: tag?.owner ?? null }, conduct, verdict);
}
