import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactNode, useRef } from 'react';
import { Link } from 'wouter';
import { plural } from '#shared/format';
import type { ComparedCase, Comparison } from '#shared/results/comparison';
import { formatTally } from '#shared/results/comparison-report';
import { useAddress } from '../common/addresses.ts';
import { Section } from '../common/page.tsx';
import { useKeys } from '../common/use-keys.ts';
import { SideTrace } from './side-trace.tsx';

const ROW_HEIGHT = 44;

const keyOf = (each: ComparedCase): string => `${each.a.suite}/${each.case}`;

/** The cases that one side won, and both sides' traces of the chosen one. */
export function CaseDuels({ comparison: { a, b, won, lost, overall } }: { comparison: Comparison }): ReactNode {
  const { params, hrefWith, update } = useAddress();
  const cases = [...won, ...lost];
  const place = Math.max(
    0,
    cases.findIndex((each) => keyOf(each) === params.get('case')),
  );
  const list = useRef<HTMLElement>(null);
  const rows = useVirtualizer({
    count: cases.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const move = (step: number): void => {
    const next = cases[place + step];
    if (!next) return;
    update({ case: keyOf(next) });
    rows.scrollToIndex(place + step);
  };
  useKeys({ j: () => move(1), k: () => move(-1) });

  const chosen = cases[place];
  if (!chosen) return null;
  const isWon = place < won.length;
  return (
    <Section
      title="Cases won and lost"
      hint={`A won ${plural(won.length, 'case')}, lost ${lost.length} and tied ${overall.tied}. Press J and K to step through them.`}
    >
      <div className="card grid h-[min(36rem,80vh)] grid-cols-[13rem_1fr_1fr] divide-x overflow-hidden">
        <nav ref={list} aria-label="Cases" className="overflow-auto">
          <div className="relative" style={{ height: rows.getTotalSize() }}>
            {rows.getVirtualItems().map(({ index, start }) => {
              const each = cases[index];
              return (
                each && (
                  <Link
                    key={index}
                    replace
                    href={hrefWith({ case: keyOf(each) })}
                    aria-current={index === place}
                    className={clsx(
                      'absolute inset-x-0 px-3 py-1',
                      index === place ? 'bg-accent/10' : 'hover:bg-panel',
                    )}
                    style={{ top: start, height: ROW_HEIGHT }}
                  >
                    <span className="block truncate font-medium">{each.case}</span>
                    <span className="block truncate text-xs text-muted">
                      {index < won.length ? 'Won' : 'Lost'} {formatTally(each.a)} to {formatTally(each.b)} ·{' '}
                      {each.domain}
                    </span>
                  </Link>
                )
              );
            })}
          </div>
        </nav>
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
