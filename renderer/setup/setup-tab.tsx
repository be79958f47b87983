import type { ReactNode } from 'react';
import type { Bakeoff, Contestant } from '#shared/bakeoff';
import { describeConfiguration, describeMachine } from '#shared/describe';
import { formatCount, formatDuration, formatMebibytes, plural } from '#shared/format';
import { describeWeighting } from '#shared/results/method';
import { describeSelfCheck } from '#shared/self-check';
import { ContestantName } from '../common/contestant-name.tsx';
import { Facts } from '../common/facts.tsx';
import { PageBody, Section } from '../common/page.tsx';
import { preloaded } from '../common/preloaded.tsx';
import { CarriedCalibrations } from '../exchange/carried-calibrations.tsx';

const MemoryTrace = preloaded(async () => (await import('./memory-trace.tsx')).MemoryTrace);

export function SetupTab({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  const { id, settings, hardware, contestants, suites } = bakeoff;
  return (
    <PageBody narrow>
      <Section title="Bakeoff">
        <Facts
          className="card p-4"
          facts={[
            ['ID', id],
            ['Runs', String(settings.runs)],
            [
              'Requests at once',
              settings.concurrency === 'auto' ? 'Whatever is fastest' : String(settings.concurrency),
            ],
            ['Headline score', `A mean in which ${describeWeighting(settings.weighting)}`],
            ['Fair context', settings.context && `${formatCount(settings.context)} tokens`],
            ['Machine', hardware && describeMachine(hardware)],
            ['Self-check', describeSelfCheck(bakeoff.selfCheck)],
          ]}
        />
      </Section>
      {contestants.some(({ peakMemoryMiB }) => peakMemoryMiB !== null) && <MemoryTrace bakeoff={bakeoff} />}
      <Section
        title="Contestants"
        hint="Each as its server reported it. Results with different identities are never pooled."
      >
        {contestants.map((contestant) => (
          <div key={contestant.id} className="card space-y-2 p-4">
            <h3 className="font-semibold">
              <ContestantName name={contestant.name} among={contestants} />
            </h3>
            <ContestantFacts contestant={contestant} />
            {bakeoff.trust && <CarriedCalibrations contestantId={contestant.id} />}
          </div>
        ))}
      </Section>
      <Section title="Suites">
        <Facts
          className="card p-4"
          facts={suites.map(({ name, cases, domain, hash }) => [
            name,
            `${plural(cases, 'case')} in the domain ${domain}, version ${hash.slice(0, 8)}`,
          ])}
        />
      </Section>
    </PageBody>
  );
}

function ContestantFacts({
  contestant: { entry, identity, configuration, loadMs, peakMemoryMiB },
}: {
  contestant: Contestant;
}): ReactNode {
  if (!configuration)
    return <p className="text-muted">{entry ? 'It has not been loaded.' : 'Its results were imported.'}</p>;
  return (
    <Facts
      facts={[
        ['Identity', identity],
        ['File', entry?.gguf ?? entry?.llama_swap],
        ...describeConfiguration(configuration),
        ['Load time', loadMs && formatDuration(loadMs)],
        ['Peak memory', peakMemoryMiB && formatMebibytes(peakMemoryMiB)],
      ]}
    />
  );
}
