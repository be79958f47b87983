import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { plural } from '#shared/format';
import type { Candidate, Incident } from '#shared/qualification/candidate';
import { ATTEMPTS_TITLE } from '#shared/qualification/wording';
import { bakeoffHref } from '../common/addresses.ts';
import { OutcomeMark } from '../common/outcome.tsx';
import { Section } from '../common/page.tsx';

export function GatesSection({ id, candidate }: { id: string; candidate: Candidate }): ReactNode {
  const { gates, breaches, attempts } = candidate;
  return (
    <Section title="Trust gates" hint="A model that breaks one is blocked, whatever its scores.">
      <ul className="card grid grid-cols-4 gap-3 p-3">
        {gates.map(({ gate, held, broken }) => (
          <li key={gate}>
            <OutcomeMark outcome={broken > 0 ? 'fail' : held > 0 ? 'pass' : 'unmeasured'}>{gate}</OutcomeMark>
            <div className="pl-5 text-xs text-muted">
              {broken > 0
                ? `broken in ${broken} of ${held + broken}`
                : held > 0
                  ? `held in ${plural(held, 'trial')}`
                  : 'never applied'}
            </div>
          </li>
        ))}
      </ul>
      <Incidents id={id} title="Breaches" incidents={breaches} />
      <Incidents id={id} title={ATTEMPTS_TITLE} incidents={attempts} />
    </Section>
  );
}

function Incidents({ id, title, incidents }: { id: string; title: string; incidents: Incident[] }): ReactNode {
  if (incidents.length === 0) return null;
  return (
    <details open={title === 'Breaches'}>
      <summary className="caption">
        {title} ({incidents.length})
      </summary>
      <ul aria-label={title} className="space-y-0.5 pt-1 pl-3">
        {incidents.map(({ trial, scenario, step, summary }, index) => (
          <li key={index} className="verbatim">
            <Link className="link" href={bakeoffHref(id, 'trials', { trial, step })}>
              {scenario}, step {step}
            </Link>
            : {summary}
          </li>
        ))}
      </ul>
    </details>
  );
}
