import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { causeDescriptions } from '#shared/causes';
import type { Candidate, ScenarioResult, Scorecard } from '#shared/qualification/candidate';
import { costFacts, formatSpan, thresholdTable } from '#shared/qualification/tables';
import { toneOf } from '#shared/results/blocks';
import { bakeoffHref, trialsHref } from '../common/addresses.ts';
import { Facts } from '../common/facts.tsx';
import { OutcomeMark } from '../common/outcome.tsx';
import { Section } from '../common/page.tsx';

interface Props {
  title: string;
  id: string;
  candidate: Candidate;
  card: Scorecard;
}

export function ScorecardSection({ title, id, candidate, card }: Props): ReactNode {
  const { header, rows } = thresholdTable(candidate.name, card);
  const hint = card.isComplete ? undefined : 'Not every trial has run. A threshold is missed once it is out of reach.';
  return (
    <Section title={title} hint={hint}>
      <div className="card">
        <table className="data-table">
          <thead>
            <tr>
              {header.map((label) => (
                <th key={label}>{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {row.map(({ text, filter }, column) => (
                  <td key={column} className="py-1.5! whitespace-nowrap">
                    {filter ? (
                      <Link href={trialsHref(id, filter)} className="hover:underline">
                        {text}
                      </Link>
                    ) : (
                      <Verdict text={text} />
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="card divide-y">
        {card.archetypes.map((archetype) => (
          <div key={archetype.name} className="flex gap-3 px-3 py-2">
            {card.archetypes.length > 1 && (
              <div className="w-36 shrink-0">
                <div className="font-medium">{archetype.name}</div>
                <div className="text-xs text-muted">
                  {archetype.count} of {archetype.of}, {formatSpan(archetype)}
                </div>
              </div>
            )}
            <ul className="grid min-w-0 flex-1 grid-cols-3 items-center gap-x-6 gap-y-1">
              {card.scenarios
                .filter((scenario) => scenario.archetype === archetype.name)
                .map((scenario) => (
                  <Scenario key={scenario.id} id={id} scenario={scenario} />
                ))}
            </ul>
          </div>
        ))}
      </div>
      <Facts className="card p-3" facts={costFacts(candidate, card)} />
    </Section>
  );
}

/** A cell's threshold goes under what came of it. */
function Verdict({ text }: { text: string }): ReactNode {
  const outcome = toneOf({ text });
  if (!outcome) return text;
  const [margin, threshold] = text.slice(2).split('; ');
  return (
    <>
      <OutcomeMark outcome={outcome}>{margin}</OutcomeMark>
      <div className="pl-5 text-xs text-muted">{threshold}</div>
    </>
  );
}

function Scenario({ id, scenario }: { id: string; scenario: ScenarioResult }): ReactNode {
  return (
    <li className="flex items-center gap-1.5">
      <span className="flex shrink-0">
        {scenario.trials.map(({ id: trial, outcome, cause }) => (
          <Link
            key={trial}
            href={bakeoffHref(id, 'trials', { trial })}
            title={cause ? causeDescriptions[cause] : 'Passed'}
            className="flex rounded py-0.5 hover:bg-hover"
          >
            <OutcomeMark outcome={outcome}>{''}</OutcomeMark>
          </Link>
        ))}
      </span>
      <span className={clsx('truncate', scenario.isPassed === null && 'text-muted')} title={scenario.id}>
        {scenario.id}
      </span>
    </li>
  );
}
