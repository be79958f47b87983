import { groupBy } from '#shared/collections';
import { ruleNames, suggestionRules } from '#shared/triage';
import type { QueueRow } from '#shared/trial';

export const groupings = ['suggestion', 'cause', 'case', 'contestant'] as const;
export type Grouping = (typeof groupings)[number];

export interface Group {
  label: string;
  rows: QueueRow[];
}

function causeOf({ cause, outcome }: QueueRow): string {
  const words = (cause ?? outcome).replaceAll('-', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const LABELS: Record<Grouping, (row: QueueRow) => string> = {
  suggestion: (row) => (row.rule ? suggestionRules[row.rule].label : causeOf(row)),
  cause: causeOf,
  case: (row) => `${row.case} · ${row.suite}`,
  contestant: (row) => row.contestant,
};

/** The largest first, except that suggestions lead in the order of their rules. Rows keep their order. */
export function groupsOf(rows: readonly QueueRow[], grouping: Grouping): Group[] {
  const placeOf = ({ rows: [first] }: Group): number =>
    grouping === 'suggestion' && first?.rule ? ruleNames.indexOf(first.rule) : ruleNames.length;
  return [...groupBy(rows, LABELS[grouping])]
    .map(([label, members]) => ({ label, rows: members }))
    .sort((a, b) => placeOf(a) - placeOf(b) || b.rows.length - a.rows.length);
}
