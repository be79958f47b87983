import { type ReactNode, useEffect, useRef } from 'react';
import { CheckRuns } from './check-runs.tsx';
import { Conversation } from './conversation.tsx';
import type { ViewProps } from './views.ts';

export function MessagesView({ trial, trace, step, isUnfolded }: ViewProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The first step stays under the request that it answers.
    const target =
      step === 0
        ? box.current?.firstElementChild?.firstElementChild
        : box.current?.querySelector('[aria-current=step]');
    target?.scrollIntoView({ block: 'nearest' });
  }, [step]);
  return (
    <div ref={box} className="[&_section]:scroll-mt-16 [&_section]:scroll-mb-3">
      <Conversation
        key={String(isUnfolded)}
        trace={trace}
        wrongStep={trial.verdict?.step ?? null}
        current={step}
        isUnfolded={isUnfolded}
      />
      <CheckRuns trace={trace} />
    </div>
  );
}
