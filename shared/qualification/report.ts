import { shorten } from '../format.ts';
import type { Block, Report } from '../results/blocks.ts';
import { type Candidate, type Incident, isDecided, type Scorecard } from './candidate.ts';
import { stageDescriptions, stageLabels, stages, tierLabels } from './rules.ts';
import {
  costFacts,
  formatSpan,
  hasPassed,
  identityFacts,
  SIDE_BY_SIDE_NOTE,
  sideBySideTable,
  thresholdTable,
} from './tables.ts';
import { ATTEMPTS_TITLE, describeDecision, describeField, describeHarnessTags, describeProbe } from './wording.ts';

export const STAGE_METHOD = [
  'A candidate goes through these stages in order, and stops at the first that it fails. One that breaks a trust gate is blocked, and its scores are withheld.',
  ...stages.map((stage) => `${stageLabels[stage]}. ${stageDescriptions[stage]}`),
  "Shares carry Wilson's 95% interval. A tier informs a person's decision, and is not one.",
];

/** The whole field on one screen. */
export function qualificationSummary(title: string, subtitle: string, candidates: readonly Candidate[]): Report {
  const funnel = table(
    ['Candidate', ...stages.map((stage) => stageLabels[stage]), 'Tier'],
    candidates.map((candidate) => [
      candidate.name,
      ...stages.map((stage) => {
        if (hasPassed(candidate, stage)) return '✓ passed';
        return stage === candidate.stoppedAt ? `${isDecided(candidate) ? '✗' : '…'} ${candidate.status}` : '';
      }),
      candidate.tier ? tierLabels[candidate.tier] : '',
    ]),
  );
  const reasons: Block = { kind: 'list', items: candidates.map(({ name, reason }) => `${name}: ${reason}`) };
  const sections: Report['sections'] = [
    { title: 'Funnel', blocks: [{ kind: 'lead', text: describeField(candidates) }, funnel, reasons] },
  ];
  const compared = sideBySideTable(candidates);
  if (compared)
    sections.push({ title: 'Side by side', blocks: [compared, { kind: 'paragraph', text: SIDE_BY_SIDE_NOTE }] });
  return { title, subtitle, sections };
}

/** The summary, then all that is known of each candidate. */
export function qualificationReport(title: string, subtitle: string, candidates: readonly Candidate[]): Report {
  const { sections } = qualificationSummary(title, subtitle, candidates);
  const details = candidates.map((candidate) => ({ title: candidate.name, blocks: blocksOf(candidate) }));
  return { title, subtitle, sections: [...sections, ...details] };
}

function table(header: string[], rows: string[][]): Block {
  return { kind: 'table', header, labels: header.length, rows: rows.map((row) => row.map((text) => ({ text }))) };
}

function blocksOf(candidate: Candidate): Block[] {
  const { reason, breaches, attempts, gates, admission, full, dossier, harnessTagged } = candidate;
  const facts = (title: string, lines: [string, string][]): Block[] =>
    lines.length > 0 ? [{ kind: 'facts', title, facts: lines }] : [];
  const line = ({ trial, scenario, step, summary }: Incident): [string, string] => [
    `${scenario}, trial ${trial}, step ${step}`,
    summary,
  ];
  const card = full ?? admission;
  return [
    { kind: 'lead', text: describeDecision(candidate) },
    { kind: 'paragraph', text: reason },
    ...(harnessTagged.trials > 0 ? [{ kind: 'note', text: describeHarnessTags(candidate) } as const] : []),
    ...facts('Breaches', breaches.map(line)),
    ...(card ? scorecardBlocks(candidate, card) : []),
    ...facts(
      'Trust gates',
      gates.flatMap(({ gate, held, broken }) => (held + broken > 0 ? [[gate, `${held} held, ${broken} broken`]] : [])),
    ),
    ...facts(ATTEMPTS_TITLE, attempts.map(line)),
    ...facts(
      'Preflight',
      dossier.probes.map((probe) => [probe.label, shorten(describeProbe(probe).replace(/\s+/g, ' '), 160)]),
    ),
    ...facts('Identity', identityFacts(candidate)),
  ];
}

function scorecardBlocks(candidate: Candidate, card: Scorecard): Block[] {
  const archetypes = card.archetypes.map((each) => [each.name, `${each.count} of ${each.of}`, formatSpan(each)]);
  return [
    thresholdTable(candidate.name, card),
    ...(archetypes.length > 1 ? [table(['Archetype', 'Scenarios passed', '95% interval'], archetypes)] : []),
    { kind: 'facts', title: 'Time and memory', facts: costFacts(candidate, card) },
  ];
}
