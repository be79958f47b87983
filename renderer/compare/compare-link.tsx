import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { compareHref } from './address.ts';

/** Between two contestants of one bakeoff. */
export function CompareLink({ id, a, b }: { id: string; a?: string; b?: string }): ReactNode {
  return (
    a !== b && (
      <Link className="link" href={compareHref(`${id}:${a}`, `${id}:${b}`)}>
        Compare
      </Link>
    )
  );
}
