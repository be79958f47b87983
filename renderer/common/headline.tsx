import clsx from 'clsx';
import type { ReactNode } from 'react';

/** In characters. Long names would otherwise push the first chart off the screen. */
const LONG_HEADLINE = 240;

/** The sentence that a screen opens with. `children` show it in place of plain text. */
export function Headline({ text, children = text }: { text: string; children?: ReactNode }): ReactNode {
  const size = text.length > LONG_HEADLINE ? 'text-base' : 'text-xl';
  return <p className={clsx('verbatim max-w-5xl leading-snug font-semibold tracking-tight', size)}>{children}</p>;
}

/** What follows a headline. */
export function Remarks({ items }: { items: ReactNode[] }): ReactNode {
  return (
    <ul className="verbatim max-w-5xl list-disc space-y-0.5 pl-4 text-muted empty:hidden">
      {items.map((item, index) => (
        <li key={index}>{item}</li>
      ))}
    </ul>
  );
}
