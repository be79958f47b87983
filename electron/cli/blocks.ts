import type { Block, Report } from '#shared/results/blocks';
import { formatTable } from './table.ts';

function textOf(block: Block): string[] {
  if (block.kind === 'chart') return [];
  if (block.kind === 'list') return [block.items.map((item) => `- ${item}`).join('\n')];
  if (block.kind === 'facts')
    return [`${block.title}\n${block.facts.map(([label, value]) => `  ${label}: ${value}`).join('\n')}`];
  if (block.kind !== 'table') return [block.text];
  const rows = block.rows.map((row) => row.map(({ text }) => text));
  return [formatTable([block.header, ...rows], [...block.header.keys()].slice(block.labels))];
}

/** The first section follows the title without a heading of its own. */
export function formatReport({ title, subtitle, sections }: Report): string {
  const body = sections.flatMap((section, place) => [
    ...(place > 0 ? [`${section.title}\n${'─'.repeat(section.title.length)}`] : []),
    ...section.blocks.flatMap(textOf),
  ]);
  return [`${title}\n${subtitle}`, ...body].join('\n\n');
}
