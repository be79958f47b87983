import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Cell, Table } from '#shared/results/blocks';
import { trialsHref } from '../common/addresses.ts';
import { ScrollArea } from '../common/scroll-area.tsx';

/** Longer text wraps, since models' names often differ only at their ends. */
const LONG_TEXT = 24;
const MANY_COLUMNS = 7;

/** A table described as data, as reports take it too. `extra` adds a last cell to each row. */
export function TableView({
  bakeoffId,
  table: { header, labels, rows },
  extra,
}: {
  bakeoffId: string;
  table: Table;
  extra?: (row: Cell[]) => ReactNode;
}): ReactNode {
  const align = (column: number): string => (column < labels ? 'verbatim' : 'text-right whitespace-nowrap');
  return (
    <ScrollArea className="card">
      <table className={clsx('data-table', header.length > MANY_COLUMNS && '[&_:is(td,th)+*]:pl-0')}>
        <thead>
          <tr>
            {header.map((label, column) => (
              <th key={column} className={clsx('align-bottom whitespace-normal!', column >= labels && 'text-right')}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map(({ text, filter, colour, bakeoff = bakeoffId }, column) => (
                <td
                  key={column}
                  className={clsx(
                    align(column),
                    colour && 'font-medium',
                    text.length < LONG_TEXT ? 'whitespace-nowrap' : 'min-w-56',
                  )}
                >
                  {colour && <span className="mr-2 inline-block size-2 rounded-full" style={{ background: colour }} />}
                  {filter ? (
                    <Link href={trialsHref(bakeoff, filter)} className="hover:underline">
                      {text}
                    </Link>
                  ) : (
                    text
                  )}
                </td>
              ))}
              {extra && <td className="text-right">{extra(row)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
