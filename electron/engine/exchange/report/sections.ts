import { type Bakeoff, completion, type Contestant } from '#shared/bakeoff';
import { sumBy } from '#shared/collections';
import { describeConfiguration, describeMachine } from '#shared/describe';
import { formatCount, formatDate, plural } from '#shared/format';
import { qualificationReport, STAGE_METHOD } from '#shared/qualification/report';
import type { Block, Report } from '#shared/results/blocks';
import { gridChart } from '#shared/results/case-grid';
import { causesChart, domainsChart, runsChart, SPEED_NOTE, speedChart, standingsChart } from '#shared/results/charts';
import {
  CLEAN_VIEW_NOTE,
  cleanViewSentence,
  cleanViewTable,
  ownersChart,
  ownersTable,
  type Triage,
} from '#shared/results/clean-view';
import { harnessBlocks } from '#shared/results/harness-effects';
import { kpiBlocks } from '#shared/results/kpis';
import { describeMethod } from '#shared/results/method';
import type { ContestantCosts, Results } from '#shared/results/results';
import { IMPORTED_NOTE, importedLogsTable } from '#shared/results/imported';
import { simulationNote, wordingNote } from '#shared/results/rows';
import {
  cells,
  concurrencyNote,
  CONSISTENCY_NOTE,
  consistencyTable,
  COSTS_NOTE,
  costsTable,
  domainsTable,
  failuresTable,
  PAIRS_NOTE,
  pairsTable,
  standingsTable,
} from '#shared/results/tables';
import { describeSelfCheck, selfCheckWarning } from '#shared/self-check';
import { readCandidates } from '../../qualification/read-evidence.ts';
import { readCaseGrid } from '../../results/read-case-grid.ts';
import { readCosts } from '../../results/read-costs.ts';
import { readHarnessEffects } from '../../results/read-harness-effects.ts';
import { readResults } from '../../results/read-results.ts';
import { importedLogs } from '../../store/imports.ts';
import type { Store } from '../../store/store.ts';
import { readTriage } from '../../triage/read-triage.ts';
import { publishable } from './publishable.ts';

export interface ReportInput {
  store: Store;
  bakeoff: Bakeoff;
  results: Results;
  costs: ContestantCosts[];
  triage: Triage;
}

const MOST_DOMAINS_BY_RUN = 8;

/** What a report says, in order. Empty blocks are dropped, and then any section left with none. */
const SECTIONS: [title: string, blocks: (input: ReportInput) => (Block | null | false)[]][] = [
  [
    'Findings',
    ({ bakeoff, results: { findings, settlement } }) => {
      const [verdict = '', ...rest] = findings.map(({ sentence }) => sentence);
      return [
        ...[
          simulationNote(bakeoff),
          wordingNote(bakeoff),
          unfinishedNote(bakeoff),
          selfCheckWarning(bakeoff.selfCheck),
        ].map((text): Block | null => (text ? { kind: 'note', text } : null)),
        { kind: 'lead', text: verdict },
        { kind: 'list', items: settlement ? [...rest, settlement.sentence] : rest },
      ];
    },
  ],
  ['Standings', ({ results }) => [standingsChart(results), { ...standingsTable(results), isDetail: true }]],
  [
    'Imported logs',
    ({ store, bakeoff }) => {
      const logs = [...importedLogs(store, bakeoff.id).values()];
      return logs.length > 0 ? [importedLogsTable(logs), { kind: 'paragraph', text: IMPORTED_NOTE }] : [];
    },
  ],
  [
    'Clean view',
    ({ results, triage: { clean } }) =>
      clean
        ? [
            { kind: 'note', text: CLEAN_VIEW_NOTE },
            { kind: 'paragraph', text: cleanViewSentence(results, clean) },
            cleanViewTable(results, clean.standings),
          ]
        : [],
  ],
  ['Domains', ({ results }) => [domainsChart(results), domainsTable(results)]],
  ['Model and harness', ({ store, bakeoff }) => harnessBlocks(readHarnessEffects(store, bakeoff), bakeoff.contestants)],
  ['Agent KPIs', ({ results }) => kpiBlocks(results)],
  [
    'Consistency',
    ({ results }) => {
      if (results.runNumbers.length < 2)
        return [{ kind: 'paragraph', text: 'One run cannot show how much the scores vary between runs.' }];
      const { domains } = results;
      const byRun = domains.length > 1 && domains.length <= MOST_DOMAINS_BY_RUN ? domains : [];
      return [
        runsChart(results),
        consistencyTable(results),
        { kind: 'paragraph', text: CONSISTENCY_NOTE },
        ...byRun.map(({ name }) => ({ ...runsChart(results, name), isDetail: true })),
      ];
    },
  ],
  [
    'Cost',
    ({ results, costs }) => {
      if (!costs.some(({ steps }) => steps)) return [];
      const chart = speedChart(results, costs);
      return [
        chart && { ...chart, caption: SPEED_NOTE },
        costsTable(results, costs),
        { kind: 'paragraph', text: `${COSTS_NOTE} ${concurrencyNote(costs)}` },
      ];
    },
  ],
  [
    'Failures',
    ({ store, bakeoff, results, triage }) => {
      const order = 'most disputed';
      const grid = gridChart(results, readCaseGrid(store, bakeoff, { order, page: 0 }), order);
      return [
        causesChart(results),
        failuresTable(results),
        ...(triage.owners.length > 0
          ? [ownersChart(results, triage), { ...ownersTable(results, triage), isDetail: true }]
          : []),
        { ...grid, title: 'Cases, trial by trial', isDetail: true },
      ];
    },
  ],
  [
    'Pairs',
    ({ results }) => {
      const table = pairsTable(results);
      return [table.rows.length > 0 && { kind: 'paragraph', text: PAIRS_NOTE }, table];
    },
  ],
  [
    'Method',
    ({ bakeoff, results }) => [
      {
        kind: 'list',
        items: [...describeMethod(results), ...conditionsOf(bakeoff)],
      },
      {
        kind: 'table',
        header: ['Suite', 'Domain', 'Version', 'Cases'],
        labels: 3,
        rows: bakeoff.suites.map(({ name, domain, hash, cases }) => cells(name, domain, hash, formatCount(cases))),
      },
    ],
  ],
  [
    'Contestants',
    ({ bakeoff }) =>
      bakeoff.contestants.map((each) => ({ kind: 'facts', title: each.name, facts: contestantFacts(each) })),
  ],
];

export function readReportInput(store: Store, bakeoff: Bakeoff): ReportInput {
  return store.read(() => ({
    store,
    bakeoff,
    results: readResults(store, bakeoff),
    costs: readCosts(store, bakeoff),
    triage: readTriage(store, bakeoff),
  }));
}

/** `titles` picks some of the sections. */
export function describeReport(input: ReportInput, titles?: readonly string[]): Report {
  const { store, bakeoff, results } = input;
  if (bakeoff.settings.qualification) return describeQualification(store, bakeoff);
  const sections = SECTIONS.filter(([title]) => titles?.includes(title) ?? true)
    .map(([title, blocksOf]) => ({ title, blocks: blocksOf(input).filter(hasContent) }))
    .filter(({ blocks }) => blocks.length > 0);
  const subtitle = [
    plural(bakeoff.contestants.length, 'contestant'),
    `${plural(
      sumBy(results.domains, ({ cases }) => cases),
      'case',
    )} in ${plural(results.domains.length, 'domain')}`,
    plural(results.runNumbers.length, 'run'),
    formatDate(bakeoff.createdAt).slice(0, 10),
    `bakeoff ${bakeoff.id}`,
  ].join(' · ');
  return publishable({ title: bakeoff.name, subtitle, sections }, bakeoff);
}

export function hardwareOf({ hardware }: Bakeoff): string {
  return hardware ? describeMachine(hardware) : 'not recorded';
}

export function contestantFacts({ entry, identity, configuration, problem, notices }: Contestant): [string, string][] {
  const facts: [string, string][] = configuration
    ? describeConfiguration(configuration)
    : [['Configuration', entry ? 'Unknown: it has not loaded' : 'Unknown: its results were imported']];
  if (identity) facts.push(['Identity', identity]);
  if (problem) facts.push(['Stopped', problem.message]);
  return [...facts, ...notices.map((notice): [string, string] => ['Note', notice])];
}

/** Candidates that stop at different stages have no standings. */
function describeQualification(store: Store, bakeoff: Bakeoff): Report {
  const { id, name, state, createdAt } = bakeoff;
  const subtitle = [formatDate(createdAt).slice(0, 10), state, `qualification ${id}`].join(' · ');
  const report = qualificationReport(name, subtitle, readCandidates(store, bakeoff));
  report.sections.push({
    title: 'Method',
    blocks: [{ kind: 'list', items: [...STAGE_METHOD, ...conditionsOf(bakeoff)] }],
  });
  return publishable(report, bakeoff);
}

function conditionsOf(bakeoff: Bakeoff): string[] {
  return [`Hardware: ${hardwareOf(bakeoff)}.`, `Self-check: ${describeSelfCheck(bakeoff.selfCheck)}`];
}

function unfinishedNote(bakeoff: Bakeoff): string | null {
  if (bakeoff.state === 'finished') return null;
  const { done, total } = completion(bakeoff);
  return `Unfinished: this bakeoff is ${bakeoff.state}, with ${formatCount(done)} of ${plural(total, 'trial')} done.`;
}

function hasContent(block: Block | null | false): block is Block {
  if (!block) return false;
  if (block.kind === 'table') return block.rows.length > 0;
  return block.kind !== 'list' || block.items.length > 0;
}
