import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Cell, Table } from '#shared/results/blocks';
import { trialsHref } from '../common/addresses.ts';

/** A table described as data, as reports take it too. `extra` adds a last cell to each row. */
export function TableView({
  bakeoffId,
  table: { header, labels, rows },
  extra,
  wraps,
}: {
  bakeoffId: string;
  table: Table;
  /** Long words are shown whole instead of cut short. */
  wraps?: boolean;
  extra?: (row: Cell[]) => ReactNode;
}): ReactNode {
  const words = wraps ? 'verbatim min-w-32' : 'max-w-72 truncate';
  const align = (column: number): string => (column < labels ? words : 'text-right whitespace-nowrap');
  return (
    <div className="card overflow-x-auto">
      <table className="data-table">
        <thead>
          <tr>
            {header.map((label, column) => (
              <th key={column} className={align(column)}>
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
                  className={clsx(align(column), colour && 'font-medium')}
                  title={column < labels ? text : undefined}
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
    </div>
  );
}
