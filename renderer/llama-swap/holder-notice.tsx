import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { describeHolder, type SwapHolder } from '#shared/llama-swap';
import { api, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { TextInput } from '../common/fields.tsx';
import { ErrorNotice, Notice } from '../common/notice.tsx';

/** Offers to unload someone else's llama-swap, wherever Bakeoff is about to load a model. */
export function HolderNotice(): ReactNode {
  const { data: holders = [], refetch } = useQuery(
    api.swap.holders.queryOptions(undefined, { ...STILL, refetchInterval: 5000 }),
  );
  return holders.map((holder) => <Offer key={holder.pid} holder={holder} onUnloaded={() => void refetch()} />);
}

function Offer({ holder, onUnloaded }: { holder: SwapHolder; onUnloaded: () => void }): ReactNode {
  const [typed, setTyped] = useState<string>();
  const unload = useMutation(api.swap.unload.mutationOptions({ onSuccess: onUnloaded }));
  const address = holder.address ?? typed;
  return (
    <Notice tone="warning">
      <div className="flex items-center gap-3">
        <p className="flex-1">
          {describeHolder(holder)} Unloading ends its requests in flight; it stays up
          {holder.address && ` at ${holder.address}`} and loads again on demand.
        </p>
        {!holder.address && (
          <TextInput aria-label="Its address" placeholder="Its address" value={typed} onChange={setTyped} />
        )}
        <Button disabled={!address || unload.isPending} onClick={() => address && unload.mutate({ address })}>
          Unload its models
        </Button>
      </div>
      <ErrorNotice error={unload.error} className="mt-2" />
    </Notice>
  );
}
