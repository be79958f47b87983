import { useEffect, useEffectEvent, useState } from 'react';
import type { Trial } from '#shared/trial';
import { useAddress } from '../common/addresses.ts';
import { useKeys } from '../common/use-keys.ts';

/** Browsers ignore changes of address that come as fast as a drag makes them. */
const ADDRESS_DELAY_MS = 200;

export interface Cursor {
  /** The step that every panel shows: the hovered one, or else the pinned one. */
  shown: number;
  pinned: number;
  pin: (step: number) => void;
  hover: (step: number | null) => void;
}

/** Opens at the step in the address, or else at the first that went wrong, or else at the last. */
export function useCursor({ id, trace, verdict }: Trial): Cursor {
  const { params, update } = useAddress();
  const last = Math.max(0, (trace?.steps.length ?? 0) - 1);
  const within = (step: number): number => Math.min(last, Math.max(0, step));
  const opening = within(verdict?.step ?? last);
  const isAddressed = params.get('trial') === String(id);
  const asked = isAddressed ? Math.floor(Number(params.get('step'))) : 0;
  const [moved, setMoved] = useState<number | null>(null);
  const [hovered, hover] = useState<number | null>(null);
  const [followed, follow] = useState(asked);
  // A link to a step overrules where the cursor was left.
  if (!Object.is(followed, asked)) {
    follow(asked);
    setMoved(null);
  }
  const pinned = within(moved ?? (asked > 0 ? asked - 1 : opening));

  const remember = useEffectEvent((step: number) => isAddressed && update({ step: step + 1 }));
  useEffect(() => {
    const timer = moved === null ? undefined : setTimeout(() => remember(moved), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [moved]);

  const pin = (step: number): void => {
    setMoved(within(step));
    hover(null);
  };
  useKeys({
    ArrowLeft: () => pin(pinned - 1),
    ArrowRight: () => pin(pinned + 1),
    ',': () => pin(pinned - 10),
    '.': () => pin(pinned + 10),
    Home: () => pin(0),
    End: () => pin(last),
    w: () => pin(opening),
  });
  return { shown: hovered ?? pinned, pinned, pin, hover };
}
