import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAddress } from './addresses.ts';
import { Button } from './button.tsx';

/** Which part of a very long list of trials is shown, from 1. */
export function usePart(): number {
  return Math.max(1, Number.parseInt(useAddress().params.get('part') ?? '') || 1);
}

/** Shows nothing for a list that has one part. */
export function PartButtons({ hasMore }: { hasMore: boolean }): ReactNode {
  const { update } = useAddress();
  const part = usePart();
  const turn = (by: number) => (): void => update({ part: part + by, trial: undefined, step: undefined });
  if (part === 1 && !hasMore) return null;
  return (
    <div className="flex items-center text-xs text-muted">
      <Button variant="quiet" icon={ChevronLeft} aria-label="Previous part" disabled={part === 1} onClick={turn(-1)} />
      Part {part}
      <Button variant="quiet" icon={ChevronRight} aria-label="Next part" disabled={!hasMore} onClick={turn(1)} />
    </div>
  );
}
