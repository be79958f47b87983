import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { formatList } from '#shared/format';
import { api, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { ErrorNotice, Notice } from '../common/notice.tsx';
import { Section } from '../common/page.tsx';
import { useKeys } from '../common/use-keys.ts';
import { Conversation } from '../trace/conversation.tsx';
import { VerdictView } from '../trace/verdict-view.tsx';

interface Props {
  draft: { source: string; id: string | null; text: string };
  /** The bakeoff whose contestants come first. */
  bakeoff: string | undefined;
}

export function TryCase({ draft, bakeoff }: Props): ReactNode {
  const { data: bakeoffs = [] } = useQuery(api.bakeoffs.list.queryOptions(undefined, STILL));
  const choices = bakeoffs
    .toSorted((a, b) => Number(b.id === bakeoff) - Number(a.id === bakeoff))
    .flatMap(({ id, name, contestants }) =>
      contestants
        .filter(({ entry }) => entry)
        .map((each) => ({ key: each.id, bakeoff: id, contestant: each.name, label: `${each.name} · ${name}` })),
    );
  const [key, setKey] = useState<number>();
  const chosen = choices.find((choice) => choice.key === key) ?? choices[0];
  const [tries, setTries] = useState(0);
  const start = useMutation(api.suites.try.mutationOptions());
  const stop = useMutation(api.suites.stopTrying.mutationOptions());
  const attempt = start.isSuccess ? { attempt: start.variables.attempt } : null;
  const { data: job } = useQuery(api.suites.tried.queryOptions(attempt ?? skipToken));
  const isBusy = start.isPending || job?.state === 'running';
  const onTry = (): void => {
    if (!chosen || isBusy) return;
    setTries(tries + 1);
    start.mutate({ ...chosen, draft, attempt: crypto.randomUUID(), run: tries + 1 });
  };
  useKeys({ t: onTry });
  const tried = job?.progress;
  return (
    <Section title="Try it" hint="One trial of the text above, saved or not. Nothing is recorded.">
      {chosen ? (
        <div className="flex gap-2">
          <select
            aria-label="Contestant"
            className="control flex-1"
            value={chosen.key}
            onChange={({ target }) => setKey(Number(target.value))}
          >
            {choices.map((choice) => (
              <option key={choice.key} value={choice.key}>
                {choice.label}
              </option>
            ))}
          </select>
          <Button icon={Play} disabled={isBusy} onClick={onTry} hotkey="t">
            {isBusy ? 'Trying…' : 'Try'}
          </Button>
          {isBusy && attempt && <Button onClick={() => stop.mutate(attempt)}>Stop</Button>}
        </div>
      ) : (
        <Link href="/new" className="link">
          Start a bakeoff, and its contestants can be tried here
        </Link>
      )}
      <ErrorNotice error={job?.error ? { message: job.error } : start.error} />
      {tried && (
        <>
          {tried.changed.length > 0 && (
            <Notice tone="warning">Its {formatList(tried.changed)} changed since its bakeoff ran.</Notice>
          )}
          <div className="card bg-panel p-3">
            <VerdictView trial={{ ...tried.verdict, verdict: tried.verdict, task: null }} />
          </div>
          <Conversation trace={tried.trace} wrongStep={tried.verdict.step} />
        </>
      )}
    </Section>
  );
}
