import stringWidth from 'string-width';
import { inert } from './output.ts';

/** Aligned columns under a header row. Columns whose indexes are in `numeric` align right. */
export function formatTable(rows: readonly (readonly string[])[], numeric: readonly number[] = []): string {
  const cells = rows.map((row) =>
    row.map((cell) => inert(cell.replace(/\s+/g, ' '))).map((text) => ({ text, width: stringWidth(text) })),
  );
  const widths = (cells[0] ?? []).map((_cell, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.width ?? 0), 0),
  );
  const lines = cells.map((row) =>
    row.map(({ text, width }, column) => {
      const padding = ' '.repeat((widths[column] ?? width) - width);
      return numeric.includes(column) ? padding + text : text + padding;
    }),
  );
  return lines.map((line) => line.join('  ').trimEnd()).join('\n');
}
