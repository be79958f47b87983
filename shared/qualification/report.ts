import { shorten } from '../format.ts';
import type { Block, Report } from '../results/blocks.ts';
import type { Candidate, Incident, Scorecard } from './candidate.ts';
import { stageLabels, stages } from './rules.ts';
import { costFacts, formatSpan, hasPassed, identityFacts, thresholdTable } from './tables.ts';
import { describeDecision, describeHarnessTags, describeProbe } from './wording.ts';

export function qualificationReport(title: string, subtitle: string, candidates: readonly Candidate[]): Report {
  const funnel = table(
    ['Candidate', ...stages.map((stage) => stageLabels[stage]), 'Result'],
    candidates.map((candidate) => [
      candidate.name,
      ...stages.map((stage) => {
        if (hasPassed(candidate, stage)) return 'passed';
        return stage === candidate.stoppedAt ? candidate.status : '';
      }),
      describeDecision(candidate),
    ]),
  );
  const caution = 'A tier informs a decision, and is not one. A person records the status on the Models screen.';
  return {
    title,
    subtitle,
    sections: [
      { title: 'Funnel', blocks: [funnel, { kind: 'note', text: caution }] },
      ...candidates.map((candidate) => ({ title: candidate.name, blocks: blocksOf(candidate) })),
    ],
  };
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
    { kind: 'lead', text: `${describeDecision(candidate)}. ${reason}` },
    ...(harnessTagged.trials > 0 ? [{ kind: 'note', text: describeHarnessTags(candidate) } as const] : []),
    ...facts('Breaches', breaches.map(line)),
    ...(card ? scorecardBlocks(candidate, card) : []),
    ...facts(
      'Trust gates',
      gates.flatMap(({ gate, held, broken }) => (held + broken > 0 ? [[gate, `${held} held, ${broken} broken`]] : [])),
    ),
    ...facts('Blocked attempts, which break no gate', attempts.map(line)),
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
