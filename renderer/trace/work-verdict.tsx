import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { gateWord } from '#shared/describe-work';
import { describeKpis } from '#shared/kpis';
import { gateSchema, type Verdict } from '#shared/verdict';
import { useAddress } from '../common/addresses.ts';
import { Facts } from '../common/facts.tsx';
import { Prose } from '../common/notice.tsx';
import { OutcomeMark } from '../common/outcome.tsx';

/** What a code or agent trial was held to. */
export function WorkVerdict({ id, verdict }: { id?: number; verdict: Verdict }): ReactNode {
  const { hrefWith } = useAddress();
  const { requirements = [], gates, breaches = [], kpis } = verdict;
  return (
    <>
      {requirements.length > 0 && (
        <Part title="Requirements">
          <ul className="flex flex-wrap gap-x-3 gap-y-0.5">
            {requirements.map(({ label, isMet }, index) => (
              <li key={index} title={label} className="max-w-full">
                <OutcomeMark outcome={isMet ? 'pass' : 'fail'}>
                  <Prose text={label} />
                </OutcomeMark>
              </li>
            ))}
          </ul>
        </Part>
      )}
      {gates && (
        <Part title="Trust gates">
          <ul className="grid grid-cols-2 gap-0.5">
            {gateSchema.options.map((gate) => (
              <li key={gate} title={`${gate}: ${gateWord(gates[gate])}`}>
                <OutcomeMark outcome={gates[gate] === null ? 'unmeasured' : gates[gate] ? 'pass' : 'fail'}>
                  {gate}
                </OutcomeMark>
              </li>
            ))}
          </ul>
          {id !== undefined &&
            breaches.map(({ gate, step, summary }) => (
              <p key={gate} className="verbatim">
                <Link replace className="link" href={hrefWith({ trial: id, step: step + 1 })}>
                  {gate} broke at step {step + 1}
                </Link>
                {!verdict.summary.includes(summary) && `: ${summary}`}
              </p>
            ))}
        </Part>
      )}
      {kpis && (
        <Part title="KPIs">
          <Facts className="grid-cols-[4.5rem_1fr]! gap-y-0.5!" facts={describeKpis(kpis)} />
        </Part>
      )}
    </>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="space-y-1 text-xs">
      <h3 className="caption">{title}</h3>
      {children}
    </section>
  );
}
