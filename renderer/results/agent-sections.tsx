import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import type { Block } from '#shared/results/blocks';
import { harnessBlocks } from '#shared/results/harness-effects';
import { kpiBlocks } from '#shared/results/kpis';
import { selfCheckWarning } from '#shared/self-check';
import { api } from '../api.ts';
import { ChartSection } from '../charts/chart-frame.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Notice } from '../common/notice.tsx';
import { Section } from '../common/page.tsx';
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
          <Blocks title="Model and harness" bakeoff={bakeoff} blocks={harnessBlocks(effects, bakeoff.contestants)} />
        ) : (
          <EmptyState title="There is nothing to compare yet">
            This appears once a model has finished the same case under two harnesses.
          </EmptyState>
        )
      }
    </Loaded>
  );
}

/** A section of a report, in the window. */
function Blocks({ title, bakeoff, blocks }: { title: string; bakeoff: Bakeoff; blocks: Block[] }): ReactNode {
  return (
    <Section title={title}>
      {blocks.map((block, index) => (
        <BlockView key={index} bakeoff={bakeoff} block={block} />
      ))}
    </Section>
  );
}

function BlockView({ bakeoff, block }: { bakeoff: Bakeoff; block: Block }): ReactNode {
  if (block.kind === 'table') return <TableView bakeoffId={bakeoff.id} table={block} />;
  if (block.kind === 'note') return <Notice>{block.text}</Notice>;
  if (block.kind === 'lead') return <p className="max-w-4xl text-base font-medium">{block.text}</p>;
  if (block.kind === 'paragraph') return <p className="max-w-4xl pb-4 text-muted">{block.text}</p>;
  if (block.kind === 'chart') return <ChartSection bakeoff={bakeoff} chart={block} />;
  return (
    block.kind === 'list' && (
      <ul className="max-w-4xl list-disc space-y-1 pb-2 pl-5">
        {block.items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    )
  );
}
