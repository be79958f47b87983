import type { ReactNode } from 'react';
import { requestAt, requestBody } from '#shared/trace';
import { LongText } from '../common/long-text.tsx';
import type { ViewProps } from './views.ts';

export function RawExchange({ trace, step }: ViewProps): ReactNode {
  const { status = null, body = '' } = trace.steps[step]?.response ?? {};
  return (
    <div className="grid gap-3 *:min-w-0 @2xl:grid-cols-2">
      <Block title={status === null ? 'No reply' : `Reply: HTTP ${status}`} text={body} />
      <Block
        title="Request: POST /chat/completions"
        text={JSON.stringify(requestBody(requestAt(trace, step)), null, 2)}
      />
    </div>
  );
}

function Block({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <section aria-label={title} className="space-y-1">
      <h3 className="caption">{title}</h3>
      <div className="card bg-panel p-2">
        <LongText code text={text} />
      </div>
    </section>
  );
}
