import { useMutation } from '@tanstack/react-query';
import { Check, Columns2, RotateCw, Terminal } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { curlCommand } from '#shared/curl';
import type { Trace } from '#shared/trace';
import { api } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { Boundary } from '../common/boundary.tsx';
import { Button } from '../common/button.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { ScrollArea } from '../common/scroll-area.tsx';
import { Tabs } from '../common/tabs.tsx';
import { useKeys } from '../common/use-keys.ts';
import { Beside } from './beside.tsx';
import { SecondReply } from './live.tsx';
import { besideOf } from './peers.tsx';
import { Timeline } from './timeline.tsx';
import { useCursor } from './use-cursor.ts';
import type { ShownTrial } from './use-trial.ts';
import { type ViewProps, VIEWS } from './views.ts';

/** A timeline and the panels that follow it. */
export function Scrubber({ bakeoff, trial, trace }: { bakeoff: Bakeoff; trial: ShownTrial; trace: Trace }): ReactNode {
  const { params, hrefWith, update } = useAddress();
  const contestant = bakeoff.contestants.find(({ name }) => name === trial.contestant);
  const cursor = useCursor(trial);
  const body = useRef<HTMLDivElement>(null);
  const [isUnfolded, setUnfolded] = useState(false);
  const [askedAgain, setAskedAgain] = useState<number>();
  const askAgain = useMutation(api.triage.askAgain.mutationOptions());
  const stopAsking = useMutation(api.triage.stopAsking.mutationOptions());

  const copying = useMutation({
    mutationFn: (at: number) => navigator.clipboard.writeText(curlCommand(trace, at, contestant?.entry)),
  });
  const copied = copying.isSuccess ? copying.variables : undefined;

  const view = VIEWS.find(({ key }) => key === params.get('view')) ?? VIEWS[0];
  const step = cursor.shown;
  const props: ViewProps = { trial, trace, contestant, step, isUnfolded };
  const isBeside = params.has('beside');

  const copy = (): void => copying.mutate(step);
  const runAgain = (): void => askAgain.mutate({ trial: trial.id, step }, { onSuccess: () => setAskedAgain(step) });
  const toggleBeside = (): void => update({ beside: isBeside ? undefined : 'pass' });
  const turnPage = (by: number): void => body.current?.scrollBy(0, by * 0.85 * body.current.clientHeight);
  useKeys({
    ...Object.fromEntries(VIEWS.map(({ key }, index) => [index + 1, () => update({ view: key })])),
    b: toggleBeside,
    c: copy,
    o: () => setUnfolded(!isUnfolded),
    l: runAgain,
    PageDown: () => turnPage(1),
    PageUp: () => turnPage(-1),
  });

  return (
    <>
      <div className="flex items-center pr-2 pl-4 *:first:min-w-0 *:first:flex-1">
        <Timeline steps={trace.steps} wrongStep={trial.verdict?.step ?? null} cursor={cursor} />
        <Button
          variant="quiet"
          icon={Columns2}
          title="A passing trial beside it (b)"
          aria-pressed={isBeside}
          onClick={toggleBeside}
        />
        <Button
          variant="quiet"
          icon={copied === step ? Check : Terminal}
          title="Copy this step as curl (c)"
          onClick={copy}
        >
          {copied === step && 'Copied'}
        </Button>
        <Button variant="quiet" icon={RotateCw} title="Run this step again, live (l)" onClick={runAgain} />
      </div>
      <Tabs
        label="Trace"
        replace
        className="gap-4! overflow-x-auto overflow-y-hidden px-4"
        current={view.key}
        tabs={VIEWS.map(({ key, label, count }) => ({
          key,
          label: count?.(props) ? (
            <>
              {label} <span className="text-xs text-accent">{count(props)}</span>
            </>
          ) : (
            label
          ),
          href: hrefWith({ view: key }),
        }))}
      />
      <ErrorNotice error={askAgain.error ?? copying.error} className="m-3" />
      <div className="flex min-h-0 flex-1">
        <ScrollArea ref={body} className="@container min-w-0 flex-1 px-4 py-3">
          <Boundary>
            <view.Content {...props} />
          </Boundary>
        </ScrollArea>
        {isBeside && (
          <Beside
            bakeoff={bakeoff}
            id={besideOf(trial, params.get('beside'))}
            view={view}
            step={step}
            isUnfolded={isUnfolded}
          />
        )}
      </div>
      {askedAgain !== undefined && (
        <SecondReply
          {...props}
          step={askedAgain}
          onClose={() => {
            stopAsking.mutate({ trial: trial.id, step: askedAgain });
            setAskedAgain(undefined);
          }}
        />
      )}
    </>
  );
}
