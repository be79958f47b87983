import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { formatList } from '#shared/format';
import type { Reply } from '#shared/trace';
import { api } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Dialog } from '../common/dialog.tsx';
import { LongText } from '../common/long-text.tsx';
import { ErrorNotice, Notice } from '../common/notice.tsx';
import { useKeys } from '../common/use-keys.ts';
import { StepView } from './step-view.tsx';
import type { ViewProps } from './views.ts';

interface Job {
  state: string;
  error: string | null;
  progress: { changed: string[] } | null;
}

function JobState({ job, contestant }: Pick<ViewProps, 'contestant'> & { job: Job | null | undefined }): ReactNode {
  const changed = job?.progress?.changed ?? [];
  return (
    <>
      {job?.state === 'running' && (
        <p className="text-muted">
          {contestant?.entry?.gguf ? 'Loading the model and asking it…' : 'Asking the server…'}
        </p>
      )}
      <ErrorNotice error={job?.error ? { message: job.error } : null} />
      {changed.length > 0 && (
        <Notice tone="warning">Since this trial ran, the contestant has changed its {formatList(changed)}.</Notice>
      )}
    </>
  );
}

/** Never fetched unasked, since it may load a model. */
export function RenderedPrompt({ trial, contestant, step }: ViewProps): ReactNode {
  const { data: job } = useQuery(api.triage.prompts.queryOptions({ id: trial.id }));
  const render = useMutation(api.triage.renderPrompt.mutationOptions());
  const prompt = job?.progress?.prompts[step];
  const canAsk = prompt === undefined && job?.state !== 'running';
  const ask = (): void => render.mutate({ trial: trial.id, step });
  useKeys(canAsk ? { p: ask } : {});
  return (
    <div className="space-y-3">
      <JobState job={job} contestant={contestant} />
      <ErrorNotice error={render.error} />
      {canAsk && (
        <>
          <p className="text-muted">
            The server can show the text that its chat template makes of this request.
            {contestant?.entry?.gguf && ' That loads the model for a moment.'}
          </p>
          <Button hotkey="p" onClick={ask}>
            Render the prompt
          </Button>
        </>
      )}
      {prompt !== undefined && <LongText code first={30_000} text={prompt} />}
    </div>
  );
}

const substance = ({ text, reasoning, calls }: Reply): string =>
  JSON.stringify([text, reasoning, calls.map((call) => [call.name, call.arguments])]);

/** A step's recorded reply, and what the server says to the same request now. */
export function SecondReply({
  trial,
  contestant,
  trace,
  step,
  onClose,
}: ViewProps & { onClose: () => void }): ReactNode {
  const { data: job } = useQuery(api.triage.secondReply.queryOptions({ trial: trial.id, step }));
  const recorded = trace.steps[step];
  const now = job?.progress?.exchange;
  return (
    <Dialog title={`Step ${step + 1}, asked again`} onClose={onClose}>
      <p className="text-muted">The same request and seed. No tool runs, and the trial stays as it was recorded.</p>
      <h3 className="caption">Recorded</h3>
      {recorded && <StepView step={recorded} number={step + 1} />}
      <h3 className="caption">
        Now
        {now &&
          recorded &&
          (substance(now.reply) === substance(recorded.reply) ? ': the same reply' : ': a different reply')}
      </h3>
      <JobState job={job} contestant={contestant} />
      {now && <StepView step={{ ...now, added: [], results: [] }} number={step + 1} />}
    </Dialog>
  );
}
