import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { GitCompareArrows, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { completion } from '#shared/bakeoff';
import { plural } from '#shared/format';
import type { Finding } from '#shared/statistics/finding';
import { api } from '../api.ts';
import { trialsHref } from '../common/addresses.ts';
import { Button, LinkButton } from '../common/button.tsx';
import { Headline, Remarks } from '../common/headline.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { compareHref } from '../compare/address.ts';
import type { SectionProps } from './section.ts';

/** One click should not start days of work. */
const MOST_RUNS_A_CLICK = 10;
const MOST_SHOWN = 3;

function FindingLink({ id, finding: { sentence, filter } }: { id: string; finding: Finding }): ReactNode {
  const { contestants: contestant, domain, outcome } = filter;
  return (
    <Link
      href={trialsHref(id, { contestant, domain, outcome: outcome && [outcome] })}
      className="verbatim decoration-line underline-offset-4 hover:underline"
    >
      {sentence}
    </Link>
  );
}

export function Findings({ bakeoff, results: { findings } }: SectionProps): ReactNode {
  const [verdict, ...rest] = findings;
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole || rest.length <= MOST_SHOWN + 1 ? rest : rest.slice(0, MOST_SHOWN);
  const { done, total } = completion(bakeoff);
  return (
    // Sentences come and go during a run. A fixed height keeps the charts below them still.
    <section
      aria-label="Findings"
      className={clsx('max-w-5xl space-y-2', bakeoff.state === 'running' && 'h-36 overflow-auto')}
    >
      {bakeoff.state !== 'finished' && done < total && <p className="caption">So far, with trials still to run</p>}
      {verdict && (
        <Headline text={verdict.sentence}>
          <FindingLink id={bakeoff.id} finding={verdict} />
        </Headline>
      )}
      <Remarks
        items={shown.map((finding, index) => (
          <FindingLink key={index} id={bakeoff.id} finding={finding} />
        ))}
      />
      {shown.length < rest.length && (
        <button type="button" className="link" onClick={() => setWhole(true)}>
          {plural(rest.length - shown.length, 'more finding')}
        </button>
      )}
    </section>
  );
}

export function Settle({ bakeoff: { id, state, contestants }, results: { settlement } }: SectionProps): ReactNode {
  const resume = useMutation(api.runs.resume.mutationOptions());
  if (!settlement || state === 'running') return null;
  const { a, b, sentence, moreRuns } = settlement;
  const canRun = state === 'finished' && contestants.some(({ entry }) => entry);
  const runs = typeof moreRuns === 'number' ? Math.min(moreRuns, MOST_RUNS_A_CLICK) : 1;
  return (
    <section aria-label="What would settle it" className="card space-y-2 bg-panel px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <div className="mr-2 min-w-96 flex-1">
          <h2 className="font-semibold">What would settle it</h2>
          <p className="verbatim text-muted">{sentence}</p>
        </div>
        <LinkButton icon={GitCompareArrows} href={compareHref(`${id}:${a}`, `${id}:${b}`)}>
          Compare the two
        </LinkButton>
        {canRun && <LinkButton href={`/new?into=${id}`}>Add cases</LinkButton>}
        {canRun && (
          <Button
            variant={moreRuns === 'cannot' ? 'plain' : 'primary'}
            icon={Play}
            disabled={resume.isPending}
            onClick={() => resume.mutate({ id, moreRuns: runs })}
          >
            Do {plural(runs, 'more run')}
          </Button>
        )}
      </div>
      <ErrorNotice error={resume.error} />
    </section>
  );
}
