import type { ReactNode } from 'react';
import { requestAt, requestBody, type Trace } from '#shared/trace';
import { LongText } from '../common/long-text.tsx';

export function RawExchange({ trace }: { trace: Trace }): ReactNode {
  return trace.steps.map(({ response }, index) => (
    <div key={index} className="grid grid-cols-2 gap-3 *:min-w-0">
      <Block
        title={`Step ${index + 1}: POST /chat/completions`}
        text={JSON.stringify(requestBody(requestAt(trace, index)), null, 2)}
      />
      <Block title={response.status === null ? 'No reply' : `HTTP ${response.status}`} text={response.body} />
    </div>
  ));
}

function Block({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <section className="space-y-1">
      <h3 className="caption">{title}</h3>
      <div className="card bg-panel p-2">
        <LongText code text={text} />
      </div>
    </section>
  );
}
