import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { takesAdditions } from '#shared/bakeoff';
import { type CalibrationProgress, contextOfEach, referenceOf, withCacheType } from '#shared/calibration';
import { fairContext } from '#shared/fair-context';
import { formatCount, formatPercent } from '#shared/format';
import { api, STILL } from '../api.ts';
import { useAddress, withParams } from '../common/addresses.ts';
import { Badge } from '../common/badge.tsx';
import { LinkButton } from '../common/button.tsx';
import { ContestantName } from '../common/contestant-name.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Checkbox } from '../common/fields.tsx';
import { Meter } from '../common/meter.tsx';
import { ErrorNotice, Notice } from '../common/notice.tsx';
import { PageBody, PageFooter, Section } from '../common/page.tsx';
import { WriteConfigButton } from '../llama-swap/write-config.tsx';
import { SuitesSection } from '../new-bakeoff/suites-section.tsx';
import { Ceiling } from './ceiling.tsx';

const RECENT_BAKEOFFS = 4;

export function ApplyStep({
  progress: { request, forecast, candidates },
}: {
  progress: CalibrationProgress;
}): ReactNode {
  const { params, update } = useAddress();
  const { data: bakeoffs = [] } = useQuery(api.bakeoffs.list.queryOptions());
  const joinable = bakeoffs.filter(takesAdditions);
  const calibrations = candidates.flatMap(({ calibration }) => (calibration?.ceiling ? calibration : []));
  const [isStrict, suites] = [params.has('strict'), params.getAll('suite')];
  const fair = fairContext(calibrations, isStrict);
  if (fair === null)
    return <EmptyState title="No model has a ceiling yet">The fair context shows here once one does.</EmptyState>;
  const entrants = (context: number): Record<string, string[]> => ({
    model: calibrations.flatMap(({ path, entry }) => (entry ? [] : path)),
    arg: withCacheType(request.cacheType, request.args),
    entry: calibrations.flatMap((each) =>
      each.entry ? `${contextOfEach(each, context, each.entry.slots)}@${referenceOf(each)}` : [],
    ),
  });
  return (
    <>
      <PageBody narrow>
        <Section
          title={`Fair context: ${formatCount(fair)} tokens`}
          hint="The largest that the group can share. A model that memory holds far below the rest keeps its own ceiling."
        >
          <ul className="card divide-y">
            {calibrations.map((calibration) => (
              <li
                key={referenceOf(calibration)}
                className="grid grid-cols-[1fr_12rem_14rem] items-center gap-3 px-3 py-2"
              >
                <span className="min-w-0 font-medium">
                  <ContestantName name={calibration.name} among={forecast.models} />
                </span>
                <span className="text-right">
                  <Ceiling {...calibration} />
                </span>
                <span className="text-right">
                  {calibration.ceiling < fair && <Badge tone="warning">disadvantaged</Badge>} runs at{' '}
                  {formatCount(Math.min(fair, calibration.ceiling))}
                </span>
              </li>
            ))}
          </ul>
          <Checkbox checked={isStrict} onChange={(isTicked) => update({ strict: isTicked ? 'yes' : undefined })}>
            Use the strict minimum, {formatCount(fairContext(calibrations, true) ?? fair)}, for every model
          </Checkbox>
        </Section>
        {joinable.length > 0 && (
          <Section title="Add them to an earlier bakeoff" hint="Late entrants inherit its context.">
            <ul className="card divide-y">
              {joinable.slice(0, RECENT_BAKEOFFS).map(({ id, name, settings: { context } }) => (
                <li key={id} className="flex justify-between gap-3 px-3 py-2">
                  <Link href={withParams('/new', { into: id, ...entrants(context ?? fair) })} className="link truncate">
                    {name}
                  </Link>
                  <span className="shrink-0 text-right text-muted">{context && `${formatCount(context)} tokens`}</span>
                </li>
              ))}
            </ul>
          </Section>
        )}

        <SuitesSection suites={suites} onChange={(suite) => update({ suite })} />
      </PageBody>
      <PageFooter
        notices={
          suites.length > 0 && <Need suites={suites} fair={fair} lowest={fairContext(calibrations, true) ?? fair} />
        }
      >
        <LinkButton
          variant="primary"
          icon={Plus}
          href={withParams('/new', { ...entrants(fair), suite: suites, context: fair })}
        >
          Apply to a new bakeoff
        </LinkButton>
        <WriteConfigButton isStrict={isStrict} />
        {suites.length === 0 && <span className="text-muted">Tick suites to see how much context they need.</span>}
      </PageFooter>
    </>
  );
}

function Need({ suites, fair, lowest }: { suites: string[]; fair: number; lowest: number }): ReactNode {
  const { data: need, error } = useQuery(api.calibration.need.queryOptions(suites, STILL));
  if (need === undefined) return <ErrorNotice error={error} />;
  return (
    <Notice tone={need > lowest ? 'warning' : 'info'}>
      These suites need about {formatCount(need)} tokens, a reply of full length included:{' '}
      {formatPercent(need / fair, 0)} of the fair context.
      {need > lowest && ` A model that runs at ${formatCount(lowest)} may leave trials unmeasured.`}
      <Meter label="Share of the fair context" className="my-1.5" value={Math.min(need, fair)} max={fair} />
    </Notice>
  );
}
