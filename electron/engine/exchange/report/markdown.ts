import type { Block, Report } from '#shared/results/blocks';

/** Text that no Markdown reader takes for markup, a link or HTML, and that stays on its line. */
function plain(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/&(?=#?\w+;)/g, '&amp;')
    .replaceAll('<', '&lt;')
    .replace(/[\\`*[\]|~$#@]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)|(?<=www)\.|^[>+=-]|(?<=^\d+)[.)](?= )/gi, '\\$&');
}

function tableRow(texts: string[]): string {
  return `| ${texts.join(' | ')} |`;
}

function markdownOf(block: Block): string[] {
  if (block.kind === 'chart') return [];
  if (block.kind === 'list') return [block.items.map((item) => `- ${plain(item)}`).join('\n')];
  if (block.kind === 'facts') {
    const lines = block.facts.map(([label, value]) => `- ${plain(label)}: ${plain(value)}`);
    return [`### ${plain(block.title)}`, lines.join('\n')];
  }
  if (block.kind === 'table') {
    const rule = block.header.map((_, column) => (column < block.labels ? '---' : '---:'));
    const rows = block.rows.map((row) => row.map(({ text }) => plain(text)));
    return [[block.header.map(plain), rule, ...rows].map(tableRow).join('\n')];
  }
  const text = plain(block.text);
  return [{ lead: `**${text}**`, note: `> ${text}`, paragraph: text }[block.kind]];
}

export function markdownReport({ title, subtitle, sections }: Report): string {
  const body = sections.flatMap((section) => [`## ${plain(section.title)}`, ...section.blocks.flatMap(markdownOf)]);
  return [`# ${plain(title)}`, plain(subtitle), ...body].join('\n\n');
}
