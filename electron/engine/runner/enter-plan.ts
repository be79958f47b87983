import type { Bakeoff, Contestant } from '#shared/bakeoff';
import { spread } from '#shared/collections';
import { canonicalJson } from '#shared/json';
import type { Case, Suite } from '#shared/suite';
import { InputError } from '../errors.ts';
import { insertBakeoff, saveSettings } from '../store/bakeoffs.ts';
import { saveContestant } from '../store/contestants.ts';
import type { Store } from '../store/store.ts';
import { listCases, readSuite, saveSuite } from '../store/suites.ts';
import { contextNeeded } from './context-need.ts';
import { verifyIdentity } from './identity.ts';
import type { Plan } from './read-plan.ts';

/** Stores a new bakeoff with nothing run yet. `limit` takes a sample of each suite. */
export function createBakeoff(store: Store, plan: Plan, limit?: number): string {
  const { runs, concurrency, weighting, qualification } = plan;
  const context =
    plan.context ??
    contextNeeded(
      plan.suites.map(({ suite }) => suite),
      plan.entries,
    );
  return store.write(() => {
    const id = insertBakeoff(store, plan.name, { runs, concurrency, weighting, context, qualification }, 'paused');
    enter(store, id, plan, limit);
    return id;
  });
}

/** Adds what is new in `plan`. If anything that has results has changed, it refuses and adds nothing. */
export async function extendBakeoff(
  store: Store,
  bakeoff: Bakeoff,
  plan: Plan,
  signal: AbortSignal,
  limit?: number,
): Promise<void> {
  const { settings } = bakeoff;
  if (canonicalJson(plan.weighting) !== canonicalJson(settings.weighting)) {
    throw new InputError(
      `The weighting was fixed as ${JSON.stringify(settings.weighting)} before the numbers existed. Put it back, or start a new bakeoff.`,
    );
  }
  if (plan.context !== undefined && settings.context !== null && plan.context !== settings.context) {
    throw new InputError(
      `The context was frozen at ${settings.context} on the first run. Put it back, or start a new bakeoff.`,
    );
  }
  for (const loaded of plan.suites) refuseChangedCases(store, bakeoff, loaded);
  const verify = async (contestant: Contestant): Promise<void> => {
    const entry = plan.entries.find(({ name }) => name === contestant.name);
    if (entry && !contestant.entry)
      throw new InputError(`"${entry.name}" has imported results. Enter it under a new name.`);
    if (entry) await verifyIdentity(contestant, entry, [...bakeoff.suites, ...plan.suites], signal);
  };
  await Promise.all(bakeoff.contestants.map(verify));
  const context =
    settings.context ??
    plan.context ??
    contextNeeded(
      plan.suites.map(({ suite }) => suite),
      plan.entries,
    );
  store.write(() => {
    saveSettings(store, bakeoff.id, {
      ...settings,
      context,
      runs: Math.max(settings.runs, plan.runs),
      concurrency: plan.concurrency,
    });
    enter(store, bakeoff.id, plan, limit);
  });
}

function enter(store: Store, id: string, plan: Plan, limit: number | undefined): void {
  for (const entry of plan.entries) saveContestant(store, id, entry.name, entry);
  // Suites tend to be written easy cases first, so a sample is not the first few.
  for (const { suite, source } of plan.suites) saveSuite(store, id, suite, source, spread<Case>(suite.cases, limit));
}

/** A suite may gain cases. The ones already entered must be as they were. */
function refuseChangedCases(store: Store, bakeoff: Bakeoff, { suite, source }: Plan['suites'][number]): void {
  const summary = bakeoff.suites.find(({ name }) => name === suite.name);
  if (!summary) return;
  const before = readSuite(store, summary.id)?.suite;
  const entered = new Set(
    listCases(store, bakeoff.id)
      .filter(({ suiteId }) => suiteId === summary.id)
      .map(({ name }) => name),
  );
  const essence = ({ cases, description: _description, ...shared }: Suite): string =>
    canonicalJson([
      shared,
      Object.fromEntries(
        cases.filter(({ id }) => entered.has(id)).map((each) => [each.id, { ...each, tags: null, note: null }]),
      ),
    ]);
  if (before && essence(before) === essence(suite)) return;
  throw new InputError(
    `The suite "${suite.name}" has changed since it was entered, and results from two versions are never pooled. ` +
      (source === summary.source
        ? ''
        : `This bakeoff reads it from ${summary.source}, so list that under \`suites\`. `) +
      `Run \`bakeoff rescore ${bakeoff.id}\` first to take up the changes, or start a new bakeoff.`,
  );
}
