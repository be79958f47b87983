import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import { describeCall, interventionsAt } from '#shared/describe-work';
import { formatCount, formatDuration, plural } from '#shared/format';
import type { Message, Step } from '#shared/trace';
import { LongText } from '../common/long-text.tsx';

const UNFOLDED = 50_000;

/** A terminal agent is sent its whole screen, most of which is often empty. */
function folded(text: string): string {
  return text.replace(/\n{8,}/g, (gap) => `\n[${gap.length - 1} empty lines]\n`);
}

export function Said({ messages, isUnfolded }: { messages: Message[]; isUnfolded?: boolean }): ReactNode {
  return messages.map(({ role, content }, index) => (
    <Turn key={index} speaker={role}>
      <div className={clsx(role === 'user' && 'font-medium')}>
        <LongText text={folded(content)} first={isUnfolded ? UNFOLDED : role === 'system' ? 100 : undefined} />
      </div>
    </Turn>
  ));
}

function Turn({ speaker, children }: { speaker: string; children: ReactNode }): ReactNode {
  return (
    <div
      className={clsx(
        'grid grid-cols-[4rem_1fr] items-baseline px-3 *:min-w-0',
        (speaker === 'system' || speaker === 'reasoning') && 'text-muted',
      )}
    >
      <span className="caption">{speaker}</span>
      {children}
    </div>
  );
}

interface Props {
  step: Step;
  number: number | string;
  isWrong?: boolean;
  isCurrent?: boolean;
  isUnfolded?: boolean;
}

export const StepView = memo(function StepView({ step, number, isWrong, isCurrent, isUnfolded }: Props): ReactNode {
  const first = (length: number): number => (isUnfolded ? UNFOLDED : length);
  const { reply, results, retries, fault } = step;
  const remarks = [
    ...retries.map(({ message }) => `Retried after: ${message}`),
    ...reply.quirks,
    ...(fault ? [fault.message] : []),
  ];
  return (
    <section
      aria-label={`Step ${number}`}
      aria-current={isCurrent ? 'step' : undefined}
      className={clsx('card space-y-2 py-2', isCurrent ? 'border-accent' : isWrong && 'border-fail/50')}
    >
      <div className="flex justify-between gap-x-3 px-3 text-xs text-muted">
        <span className={clsx('shrink-0 font-medium', isWrong && 'text-fail')}>
          Step {number}
          {isWrong && ': where it went wrong'}
        </span>
        <span className={clsx(!isUnfolded && 'truncate')} title={costLine(step)}>
          {costLine(step)}
        </span>
      </div>
      {interventionsAt(step).map(([label, text], index) => (
        <Turn key={index} speaker={label}>
          <div className="text-muted">
            <LongText text={text} first={first(400)} />
          </div>
        </Turn>
      ))}
      {reply.reasoning && (
        <Turn speaker="reasoning">
          <LongText text={reply.reasoning} first={first(400)} />
        </Turn>
      )}
      {(reply.text || reply.calls.length === 0) && (
        <Turn speaker="model">
          {reply.text ? (
            <LongText text={reply.text} first={first(2000)} />
          ) : (
            <span className="text-muted">(nothing)</span>
          )}
        </Turn>
      )}
      {reply.calls.map((call, index) => (
        <div key={index} className="space-y-1">
          <Turn speaker="call">
            <LongText code text={describeCall(call)} first={first(2000)} />
          </Turn>
          {results[index]?.subSteps && (
            <details open={isUnfolded} className="mx-3 space-y-2">
              <summary className="caption">The sub-agent took {plural(results[index].subSteps.length, 'step')}</summary>
              {results[index].subSteps.map((inner, at) => (
                <StepView key={at} step={inner} number={`${number}.${at + 1}`} isUnfolded={isUnfolded} />
              ))}
            </details>
          )}
          {results[index] && (
            <Turn speaker={results[index].isError ? 'error' : 'result'}>
              <div className="break-all text-muted">
                <LongText code text={folded(results[index].content)} first={first(300)} />
              </div>
            </Turn>
          )}
        </div>
      ))}
      {remarks.map((remark, index) => (
        <Turn key={index} speaker="note">
          <span className="verbatim text-warn">{remark}</span>
        </Turn>
      ))}
    </section>
  );
});

function costLine({ reply: { tokens, firstTokenMs, totalMs, decodeMs }, concurrency }: Step): string {
  return [
    tokens.prompt !== null &&
      `${formatCount(tokens.prompt)} in${tokens.cached === null ? '' : ` (${formatCount(tokens.cached)} cached)`}`,
    tokens.output !== null && `${formatCount(tokens.output)} out`,
    // A rate over a handful of tokens is noise.
    tokens.output !== null &&
      tokens.output > 8 &&
      decodeMs &&
      `${formatCount((1000 * tokens.output) / decodeMs)} tokens/s`,
    firstTokenMs !== null && `first token ${formatDuration(firstTokenMs)}`,
    totalMs > 0 &&
      `${formatDuration(totalMs)}${concurrency > 0 ? ` with ${plural(concurrency, 'request')} in flight` : ''}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
