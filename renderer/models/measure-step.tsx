import { useMutation } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JobStatus } from '#api/jobs';
import {
  type CalibrationProgress,
  type CandidateProgress,
  describeActivity,
  describeProbe,
  describeSmallerCaches,
  type ModelForecast,
} from '#shared/calibration';
import { formatCount } from '#shared/format';
import { api } from '../api.ts';
import { Badge } from '../common/badge.tsx';
import { Button, LinkButton } from '../common/button.tsx';
import { ContestantName } from '../common/contestant-name.tsx';
import { Meter } from '../common/meter.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { OutcomeMark } from '../common/outcome.tsx';
import { PageBody, PageFooter } from '../common/page.tsx';
import { Ceiling } from './ceiling.tsx';
import { LazyChart } from './lazy-chart.tsx';

interface Props extends JobStatus<CalibrationProgress> {
  progress: CalibrationProgress;
  next: string;
}

export function MeasureStep({ state, error, progress, next }: Props): ReactNode {
  const cancel = useMutation(api.calibration.cancel.mutationOptions());
  const skipFill = useMutation(api.calibration.skipFill.mutationOptions());
  const { forecast, candidates } = progress;
  const measured = candidates.filter(({ calibration }) => calibration).length;
  return (
    <>
      <PageBody>
        <ErrorNotice error={error ? { message: error } : null} />
        <div className="grid grid-cols-2 gap-6">
          <div className="space-y-2">
            {forecast.models.map((model) => (
              <Card
                key={model.path}
                model={model}
                among={forecast.models}
                progress={candidates.find(({ path }) => path === model.path)}
              />
            ))}
          </div>
          <LazyChart {...progress} />
        </div>
      </PageBody>
      <PageFooter>
        {state === 'running' && <Button onClick={() => cancel.mutate()}>Cancel</Button>}
        {candidates.some(({ activity }) => activity?.doing === 'filling') && (
          <Button onClick={() => skipFill.mutate()}>Skip the full prompts</Button>
        )}
        {state !== 'running' && measured > 0 && (
          <LinkButton variant="primary" icon={ArrowRight} href={next}>
            See the fair context
          </LinkButton>
        )}
        <output className="text-muted">
          {state === 'cancelled' && 'Cancelled. '}
          {measured} of {forecast.models.length} measured
        </output>
      </PageFooter>
    </>
  );
}

function Card({
  model,
  among,
  progress,
}: {
  model: ModelForecast;
  among: ModelForecast[];
  progress?: CandidateProgress;
}): ReactNode {
  const { probes = [], activity, calibration, problem } = progress ?? {};
  return (
    <section aria-label={model.name} className="card flex flex-col gap-1.5 p-3">
      <div className="flex items-center gap-2">
        <h2 className="min-w-0 flex-1 font-semibold">
          <ContestantName name={model.name} among={among} />
        </h2>
        {calibration?.loadOnly && <Badge tone="warning">load only</Badge>}
        {calibration ? (
          <Ceiling {...calibration} />
        ) : (
          <span className="text-muted">predicted {formatCount(model.ceiling)}</span>
        )}
      </div>
      <ol className="space-y-0.5 text-xs empty:hidden">
        {probes.map((probe, index) => (
          <li key={index} className="flex items-start">
            <OutcomeMark outcome={probe.verdict === 'fits' ? 'pass' : 'fail'}>{''}</OutcomeMark>
            <span className="verbatim min-w-0">{describeProbe(probe)}</span>
          </li>
        ))}
      </ol>
      {activity && (
        <output className="block space-y-1 text-xs text-muted">
          <div>{describeActivity(activity)}</div>
          {activity.doing === 'filling' && <Meter label="Full prompt" value={activity.done} max={activity.total} />}
        </output>
      )}
      {calibration && (calibration.predicted !== calibration.ceiling || describeSmallerCaches(calibration)) && (
        <p className="text-xs text-muted">
          Predicted {formatCount(calibration.predicted)}. {describeSmallerCaches(calibration)}
        </p>
      )}
      <ErrorNotice error={problem ? { message: problem } : null} />
    </section>
  );
}
