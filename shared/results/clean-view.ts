import { sumBy } from '../collections.ts';
import { formatCount, formatList, plural } from '../format.ts';
import { formatInterval, formatRank, formatScore } from '../standings-text.ts';
import { rankedInOrder, type Standings } from '../statistics/standings.ts';
import type { Owner } from '../triage.ts';
import type { Chart, Mark, Row, Table } from './blocks.ts';
import type { Results } from './results.ts';
import { eachContestant } from './rows.ts';

/** What people's tags make of a bakeoff. The recorded results never change. */
export interface Triage {
  /** Failed trials that have a tag. */
  owners: { contestant: string; owner: Owner; count: number }[];
  /** The standings without harness-affected cases, for every contestant alike. Null while there are none. */
  clean: { standings: Standings; leftOut: { suite: string; case: string }[]; cases: number } | null;
}

export const CLEAN_VIEW_NOTE =
  'Not the recorded score. It leaves out, for every contestant, each case with a failure tagged harness or mixed.';

const OWNER_COLOURS = { model: '#3d6670', mixed: '#b07d2b', harness: '#5b4a8a', none: '#757780' };

const SERIES = (['model', 'mixed', 'harness', 'none'] as const).map((tag) => ({
  text: tag === 'none' ? 'untagged' : tag,
  colour: OWNER_COLOURS[tag],
  filter: { outcome: ['fail' as const], tag },
}));

function ownerRows(results: Results, { owners }: Triage): (Row & { parts: Mark[] })[] {
  const failed = results.failures.filter(({ outcome }) => outcome === 'fail');
  return eachContestant(results, ({ name }, row) => {
    const count = (items: readonly { contestant: string; count: number }[]): number =>
      sumBy(items, (item) => (item.contestant === name ? item.count : 0));
    const parts = SERIES.map(({ text, filter }) => {
      const value =
        filter.tag === 'none'
          ? count(failed) - count(owners)
          : count(owners.filter(({ owner }) => owner === filter.tag));
      return { value, text: `${name}: ${text}, ${plural(value, 'failure')}`, filter: { ...row.filter, ...filter } };
    });
    return { ...row, parts };
  });
}

export function ownersChart(results: Results, triage: Triage): Chart | null {
  if (!results.failures.some(({ outcome }) => outcome === 'fail')) return null;
  return {
    kind: 'chart',
    title: 'Failures by owner',
    caption: 'Whose fault each failed trial was, as tagged in triage.',
    plot: { type: 'stacks', series: SERIES, rows: ownerRows(results, triage) },
  };
}

export function ownersTable(results: Results, triage: Triage): Table {
  const rows = ownerRows(results, triage).map(({ parts, ...row }) => [
    row,
    ...parts.map(({ value, filter }) => ({ text: formatCount(value), filter })),
  ]);
  return { kind: 'table', header: ['Failures by owner', ...SERIES.map(({ text }) => text)], labels: 1, rows };
}

/** How many cases are left out, and whether that changes the order. */
export function cleanViewSentence(
  recorded: Standings,
  { standings, leftOut, cases }: NonNullable<Triage['clean']>,
): string {
  const scope = `${leftOut.length} of ${plural(cases, 'case')} ${leftOut.length === 1 ? 'is' : 'are'} left out as harness-affected`;
  if (leftOut.length === cases) return `${scope}, so nothing is left to score.`;
  const orderOf = ({ contestants }: Standings): string[] => rankedInOrder(contestants).map(({ name }) => name);
  const [before, after] = [orderOf(recorded), orderOf(standings)];
  const lost = recorded.domains
    .map(({ name }) => name)
    .filter((name) => !standings.domains.some((each) => each.name === name));
  const gone = lost.length > 0 ? `, and with them all of ${formatList(lost)}` : '';
  const isSame = JSON.stringify(before) === JSON.stringify(after);
  return `${scope}${gone}. ${isSame ? 'The order does not change.' : `The order changes to: ${after.join(', ') || 'nobody ranked'}.`}`;
}

export function cleanViewTable(recorded: Standings, clean: Standings): Table {
  const cleanOf = new Map(clean.contestants.map((each) => [each.name, each]));
  const rows = eachContestant(recorded, (standing, row) => {
    const without = cleanOf.get(standing.name);
    const figures = without
      ? [formatScore(without.headline.score), formatInterval(without.headline), formatRank(without)]
      : ['', '', ''];
    return [row, ...[formatScore(standing.headline.score), formatRank(standing), ...figures].map((text) => ({ text }))];
  });
  return {
    kind: 'table',
    header: ['Contestant', 'Recorded', 'Recorded rank', 'Clean view', '95% interval', 'Clean rank'],
    labels: 1,
    rows,
  };
}
