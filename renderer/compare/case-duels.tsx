import type { ReactNode } from 'react';
import { formatCount, plural } from '#shared/format';
import type { ComparedCase, Comparison } from '#shared/results/comparison';
import { formatTally } from '#shared/results/comparison-report';
import { useAddress } from '../common/addresses.ts';
import { Kbd } from '../common/kbd.tsx';
import { Section } from '../common/page.tsx';
import { PickList } from '../common/pick-list.tsx';
import { useKeys } from '../common/use-keys.ts';
import { SideTrace } from './side-trace.tsx';

const keyOf = (each: ComparedCase): string => `${each.a.suite}/${each.case}`;

/** The cases that one side won, and both sides' traces of the chosen one. */
export function CaseDuels({ comparison: { a, b, won, lost, overall } }: { comparison: Comparison }): ReactNode {
  const { params, update } = useAddress();
  const cases = [...won, ...lost];
  const place = Math.max(
    0,
    cases.findIndex((each) => keyOf(each) === params.get('case')),
  );

  const move = (step: number): void => {
    const next = cases[place + step];
    if (next) update({ case: keyOf(next) });
  };
  useKeys({ j: () => move(1), k: () => move(-1) });

  const chosen = cases[place];
  if (!chosen) return null;
  const isWon = place < won.length;
  return (
    <Section
      title="Cases won and lost"
      hint={
        <>
          A won {plural(overall.won, 'case')}, lost {formatCount(overall.lost)} and tied {formatCount(overall.tied)}.{' '}
          {cases.length < overall.won + overall.lost && `The ${formatCount(cases.length)} widest gaps are here. `}
          <Kbd>j</Kbd> and <Kbd>k</Kbd> step through them.
        </>
      }
    >
      <div className="card grid h-[min(36rem,80vh)] grid-cols-[13rem_1fr_1fr] divide-x overflow-hidden">
        <PickList
          label="Cases"
          items={cases}
          current={place}
          rowHeight={44}
          onSelect={(each) => update({ case: keyOf(each) })}
        >
          {(each, index) => (
            <span>
              <span className="block truncate font-medium">{each.case}</span>
              <span className="block truncate text-xs text-muted">
                {index < won.length ? 'Won' : 'Lost'} {formatTally(each.a)} to {formatTally(each.b)} · {each.domain}
              </span>
            </span>
          )}
        </PickList>
        <SideTrace
          key={`a ${keyOf(chosen)}`}
          label="A"
          side={a}
          suite={chosen.a.suite}
          name={chosen.case}
          first={isWon ? 'pass' : 'fail'}
        />
        <SideTrace
          key={`b ${keyOf(chosen)}`}
          label="B"
          side={b}
          suite={chosen.b.suite}
          name={chosen.case}
          first={isWon ? 'fail' : 'pass'}
        />
      </div>
    </Section>
  );
}
