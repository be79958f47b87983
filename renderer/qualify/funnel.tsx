import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { contestantColour } from '#shared/palette';
import { type Candidate, isDecided } from '#shared/qualification/candidate';
import { type Stage, stageLabels, stages, tierLabels } from '#shared/qualification/rules';
import { hasPassed } from '#shared/qualification/tables';
import { Badge } from '../common/badge.tsx';
import { Meter } from '../common/meter.tsx';
import { OutcomeMark } from '../common/outcome.tsx';

interface Props {
  candidates: readonly Candidate[];
  selected?: string;
  hrefOf: (name: string) => string;
}

/** How many passed each stage, and where each candidate stopped. */
export function Funnel({ candidates, selected, hrefOf }: Props): ReactNode {
  const counted = candidates.filter(({ dossier }) => !dossier.isSuperseded);
  return (
    <div className="card">
      <table aria-label="Funnel" className="data-table table-fixed">
        <thead>
          <tr className="align-bottom">
            <th>Candidate</th>
            {stages.map((stage) => {
              const passed = counted.filter((candidate) => hasPassed(candidate, stage)).length;
              return (
                <th key={stage} className="w-[13%] space-y-1 px-2! whitespace-normal!">
                  <div>{stageLabels[stage]}</div>
                  <Meter label={`Passed ${stageLabels[stage]}`} value={passed} max={counted.length} />
                  <div className="font-normal">
                    {passed} of {counted.length}
                  </div>
                </th>
              );
            })}
            <th className="w-34 px-2!">Result</th>
          </tr>
        </thead>
        <tbody>
          {candidates.map((candidate) => {
            const { name, tier, stoppedAt, reason, breaches } = candidate;
            const reached = stages.slice(0, stages.indexOf(stoppedAt ?? 'full') + 1);
            const label = (
              <span className="verbatim flex gap-2">
                <span
                  className="mt-1.5 size-2 shrink-0 rounded-full"
                  style={{ background: contestantColour(candidates, name) }}
                />
                {name}
              </span>
            );
            return (
              <tr key={name} className={clsx('relative', name === selected ? 'bg-hover' : 'hover:bg-panel')}>
                <td className="font-medium">
                  <Link
                    replace
                    href={hrefOf(name)}
                    aria-current={name === selected}
                    className="after:absolute after:inset-0"
                  >
                    {label}
                  </Link>
                </td>
                {reached.map((stage) => (
                  <td key={stage} className="px-2!">
                    <StageMark candidate={candidate} stage={stage} />
                  </td>
                ))}
                <td colSpan={stages.length - reached.length + 1} className="truncate px-2! text-muted">
                  {tier ? <Badge tone="accent">{tierLabels[tier]}</Badge> : (breaches[0]?.gate ?? reason)}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function StageMark({ candidate, stage }: { candidate: Candidate; stage: Stage }): ReactNode {
  if (hasPassed(candidate, stage)) return <OutcomeMark outcome="pass">passed</OutcomeMark>;
  return <OutcomeMark outcome={isDecided(candidate) ? 'fail' : 'unmeasured'}>{candidate.status}</OutcomeMark>;
}
