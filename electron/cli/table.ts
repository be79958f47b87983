import stringWidth from 'fast-string-width';
import { inert } from './output.ts';

/**
 * Aligned columns under a header row. Columns whose indexes are in `numeric` align right. A table that is printed in
 * batches passes the same `widths` each time, and they grow as needed.
 */
export function formatTable(
  rows: readonly (readonly string[])[],
  numeric: readonly number[] = [],
  widths: number[] = [],
): string {
  const cells = rows.map((row) =>
    row.map((cell) => inert(cell.replace(/\s+/g, ' '))).map((text) => ({ text, width: stringWidth(text) })),
  );
  for (const row of cells) row.forEach(({ width }, column) => (widths[column] = Math.max(widths[column] ?? 0, width)));
  const lines = cells.map((row) =>
    row.map(({ text, width }, column) => {
      const padding = ' '.repeat((widths[column] ?? width) - width);
      return numeric.includes(column) ? padding + text : text + padding;
    }),
  );
  return lines.map((line) => line.join('  ').trimEnd()).join('\n');
}
