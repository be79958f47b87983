import { type Contestant, isSimulated } from '#shared/bakeoff';
import { describeMethod } from '#shared/results/method';
import { type ContestantCosts, costMeasures, type Results } from '#shared/results/results';
import { inStandingOrder } from '#shared/standings-text';
import type { Estimate } from '#shared/statistics/interval';
import type { ContestantStanding } from '#shared/statistics/standings';
import { readHarnessEffects } from '../../results/read-harness-effects.ts';
import { formatCsv } from '../csv.ts';
import { importedLogs } from '../../store/imports.ts';
import { publishable } from './publishable.ts';
import { contestantFacts, hardwareOf, type ReportInput } from './sections.ts';

type Entrant = ContestantStanding & { contestant: Contestant; costs: ContestantCosts };

function entrantsOf({ bakeoff, results, costs }: ReportInput): Entrant[] {
  return results.contestants.flatMap((standing, index) => {
    const [contestant, own] = [bakeoff.contestants[index], costs[index]];
    return contestant && own ? [{ ...standing, contestant, costs: own }] : [];
  });
}

export function jsonReport(input: ReportInput): string {
  const { bakeoff, results, triage } = input;
  const { id, name, state, createdAt, settings, hardware, selfCheck } = bakeoff;
  const contestants = entrantsOf(input).map(({ contestant, costs: { name: _name, ...costs }, ...standing }) => {
    const { identity, configuration, problem, notices } = contestant;
    return { ...standing, simulated: isSimulated(contestant), costs, identity, configuration, problem, notices };
  });
  const suites = bakeoff.suites.map(({ id: _id, source: _source, ...suite }) => suite);
  const about = {
    id,
    name,
    state,
    createdAt: new Date(createdAt).toISOString(),
    settings,
    hardware,
    selfCheck,
    suites,
  };
  const report = {
    ...about,
    method: describeMethod(results),
    ...results,
    modelAndHarness: readHarnessEffects(input.store, bakeoff),
    contestants,
    importedLogs: [...importedLogs(input.store, id).values()],
    triage,
  };
  return JSON.stringify(publishable(report, bakeoff), null, 2);
}

type Column = [name: string, read: (entrant: Entrant) => unknown];

function estimateColumns(prefix: string, read: (entrant: Entrant) => Estimate | undefined): Column[] {
  return (['score', 'low', 'high'] as const).map((part) => [`${prefix}${part}`, (each) => read(each)?.[part]]);
}

function scoreColumns({ domains, runNumbers }: Results): Column[] {
  return [
    ...estimateColumns('', ({ headline }) => headline),
    ...estimateColumns('equalWeighted.', ({ equalWeighted }) => equalWeighted),
    ...estimateColumns('pooled.', ({ pooled }) => pooled),
    ...domains.flatMap(({ name }) => estimateColumns(`domains.${name}.`, (each) => each.domains[name])),
    ...runNumbers.map((run, index): Column => [`runs.${run}`, ({ runs }) => runs[index]]),
    ['runStdev', ({ runStdev }) => runStdev],
    ['flipShare', ({ consistency }) => consistency.flipShare],
    ...(['passed', 'measured', 'unmeasured'] as const).map((count): Column => [count, (each) => each[count]]),
  ];
}

function kpiColumns({ kpis }: Results): Column[] {
  const fields = Object.keys(kpis[0] ?? {}).filter((field) => field !== 'name') as (keyof Results['kpis'][number])[];
  return fields.map((field) => [`kpi.${field}`, ({ name }) => kpis.find((own) => own.name === name)?.[field]]);
}

/** One plain table, a row to a contestant, so that any row copied out still says how it was measured. */
export function csvReport(input: ReportInput): string {
  const { bakeoff, results } = input;
  const columns: Column[] = [
    ['contestant', ({ name }) => name],
    ['simulated', ({ contestant }) => String(isSimulated(contestant))],
    ['rank.best', ({ rank }) => rank?.best],
    ['rank.worst', ({ rank }) => rank?.worst],
    ...scoreColumns(results),
    ...costMeasures.flatMap((measure) =>
      (['mean', 'median', 'p95'] as const).map((part): Column => [
        `${measure}.${part}`,
        ({ costs }) => costs[measure]?.[part],
      ]),
    ),
    ...kpiColumns(results),
    ['loadMs', ({ costs }) => costs.loadMs],
    ['peakMemoryMiB', ({ costs }) => costs.peakMemoryMiB],
    [
      'configuration',
      ({ contestant }) =>
        contestantFacts(contestant)
          .map((fact) => fact.join(': '))
          .join('; '),
    ],
    ['state', () => bakeoff.state],
    ['hardware', () => hardwareOf(bakeoff)],
    ['method', () => describeMethod(results).join(' ')],
  ];
  const rows = inStandingOrder(entrantsOf(input)).map((entrant) => columns.map(([, read]) => read(entrant)));
  return formatCsv(publishable([columns.map(([name]) => name), ...rows], bakeoff));
}
