import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import type { Block, Cell } from '#shared/results/blocks';
import { harnessBlocks, type HarnessEffects } from '#shared/results/harness-effects';
import { kpiBlocks } from '#shared/results/kpis';
import { selfCheckWarning } from '#shared/self-check';
import { api } from '../api.ts';
import { ChartSection } from '../charts/chart-frame.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Facts } from '../common/facts.tsx';
import { Headline, Remarks } from '../common/headline.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Notice } from '../common/notice.tsx';
import { Section } from '../common/page.tsx';
import { CompareLink } from '../compare/compare-link.tsx';
import type { SectionProps } from './section.ts';
import { TableView } from './table-view.tsx';

export function SelfCheckNotice({ bakeoff }: SectionProps): ReactNode {
  const warning = selfCheckWarning(bakeoff.selfCheck);
  return warning && <Notice tone="warning">{warning}</Notice>;
}

export function AgentKpis({ bakeoff, results }: SectionProps): ReactNode {
  return <Blocks title="Agent KPIs" bakeoff={bakeoff} blocks={kpiBlocks(results)} />;
}

export function ModelAndHarness({ bakeoff }: SectionProps): ReactNode {
  const query = useQuery(api.results.harness.queryOptions({ id: bakeoff.id }));
  return (
    <Loaded query={query}>
      {({ effects }) =>
        effects ? (
          <Blocks
            title="Model and harness"
            bakeoff={bakeoff}
            blocks={harnessBlocks(effects, bakeoff.contestants)}
            extra={([row]) => <CompareLink id={bakeoff.id} a={row?.text} b={baselineOf(effects, row?.text)} />}
          />
        ) : (
          <EmptyState title="There is nothing to compare yet">
            This appears once a model has finished the same case under two harnesses.
          </EmptyState>
        )
      }
    </Loaded>
  );
}

function baselineOf({ cells }: HarnessEffects, name: string | undefined): string | undefined {
  return cells.slice(0, cells.findIndex((each) => each.name === name) + 1).findLast(({ change }) => !change)?.name;
}

interface BlocksProps {
  bakeoff: Bakeoff;
  /** A last cell for each row of a table. */
  extra?: (row: Cell[]) => ReactNode;
}

/** A section of a report, in the window. Its headline or its charts name it. */
function Blocks({ title, blocks, ...props }: BlocksProps & { title: string; blocks: Block[] }): ReactNode {
  return (
    <section aria-label={title} className="space-y-2 [&>*+section]:pt-5">
      {blocks.map((block, index) => (
        <BlockView key={index} block={block} {...props} />
      ))}
    </section>
  );
}

function BlockView({ bakeoff, block, extra }: BlocksProps & { block: Block }): ReactNode {
  if (block.kind === 'table') return <TableView bakeoffId={bakeoff.id} table={block} extra={extra} />;
  if (block.kind === 'chart') return <ChartSection bakeoff={bakeoff} chart={block} />;
  if (block.kind === 'list') return <Remarks items={block.items} />;
  if (block.kind === 'facts') {
    return (
      <Section title={block.title}>
        <Facts className="card p-3" facts={block.facts} />
      </Section>
    );
  }
  if (block.kind === 'note') return <Notice>{block.text}</Notice>;
  if (block.kind === 'lead') return <Headline text={block.text} />;
  return <p className="max-w-4xl text-muted">{block.text}</p>;
}
