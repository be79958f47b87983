import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { nameUnder } from '#shared/bakeoff-file';
import { formatCount, formatDuration } from '#shared/format';
import { type Candidate, modelKeyOf } from '#shared/qualification/candidate';
import { REFERENCE_TURN, stageLabels } from '#shared/qualification/rules';
import { identityFacts } from '#shared/qualification/tables';
import { describeDecision, describeHarnessTags, describeProbe } from '#shared/qualification/wording';
import { requestAt, requestBody } from '#shared/trace';
import { api } from '../api.ts';
import { bakeoffHref, useAddress, withParams } from '../common/addresses.ts';
import { Button, LinkButton } from '../common/button.tsx';
import { Facts } from '../common/facts.tsx';
import { ErrorNotice, Notice, Prose } from '../common/notice.tsx';
import { Section } from '../common/page.tsx';
import { GatesSection } from './gates-section.tsx';
import { ScorecardSection } from './scorecard-section.tsx';

interface Props {
  bakeoff: Bakeoff;
  candidate: Candidate;
}

export function CandidateView({ bakeoff, candidate }: Props): ReactNode {
  const { full, admission, gates } = candidate;
  return (
    <>
      <Summary bakeoff={bakeoff} candidate={candidate} />
      {gates.some(({ held, broken }) => held + broken > 0) && <GatesSection id={bakeoff.id} candidate={candidate} />}
      {full && <ScorecardSection title={stageLabels.full} id={bakeoff.id} candidate={candidate} card={full} />}
      {admission && (
        <ScorecardSection title={stageLabels.admission} id={bakeoff.id} candidate={candidate} card={admission} />
      )}
      <Probes candidate={candidate} />
      <Section title="Acquisition and identity">
        <Facts className="card p-3" facts={identityFacts(candidate)} />
      </Section>
    </>
  );
}

function Summary({ bakeoff: { id, state, contestants }, candidate }: Props): ReactNode {
  const { name, reason, status, configuration, dossier, harnessTagged, breaches } = candidate;
  const { params, update } = useAddress();
  const box = useRef<HTMLElement>(null);
  const isChosen = params.get('candidate') === name;
  // Under a long funnel, choosing a candidate would otherwise seem to do nothing.
  useEffect(() => {
    if (isChosen) box.current?.scrollIntoView({ block: 'nearest' });
  }, [isChosen]);
  const tryLayout = useMutation(
    api.qualification.tryLayout.mutationOptions({ onSuccess: (entered) => update({ candidate: entered }) }),
  );
  const { layout } = dossier;
  const isOffered = layout && !contestants.some((each) => each.name === nameUnder(name, layout));
  const [breach] = breaches;
  return (
    <section ref={box} aria-label="Result" className="card flex scroll-mb-6 flex-col gap-2 bg-panel p-4">
      <h2 className="verbatim text-base font-semibold">
        {name}: {describeDecision(candidate)}
      </h2>
      <p className="verbatim">
        <Prose text={reason} />
        {status === 'void' && !dossier.isSuperseded && ' Resuming starts it again under a new identity.'}
      </p>
      {harnessTagged.trials > 0 && (
        <Notice tone={harnessTagged.couldChange ? 'warning' : 'info'}>{describeHarnessTags(candidate)}</Notice>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {isOffered && (
          <Button
            variant="primary"
            disabled={state === 'running' || tryLayout.isPending}
            title={state === 'running' ? 'Once this run has ended or is paused' : undefined}
            onClick={() => tryLayout.mutate({ id, candidate: name })}
          >
            Qualify it with the {layout} layout
          </Button>
        )}
        {breach && (
          <LinkButton variant="primary" href={bakeoffHref(id, 'trials', { trial: breach.trial, step: breach.step })}>
            Open the step that broke it
          </LinkButton>
        )}
        {!breach && contestants.some((each) => each.name === name && each.failed > 0) && (
          <LinkButton href={bakeoffHref(id, 'triage', { contestant: name })}>Triage its failures</LinkButton>
        )}
        {configuration && (
          <LinkButton href={withParams('/models', { open: modelKeyOf(configuration) })}>Record its status</LinkButton>
        )}
      </div>
      <ErrorNotice error={tryLayout.error} />
    </section>
  );
}

function Probes({ candidate: { dossier } }: Pick<Props, 'candidate'>): ReactNode {
  const { probes, turnSeconds } = dossier;
  if (probes.length === 0) return null;
  const { promptTokens, outputTokens } = REFERENCE_TURN;
  const hint =
    turnSeconds !== null &&
    `Reading ${formatCount(promptTokens)} tokens and writing ${outputTokens} is projected to take ${formatDuration(turnSeconds * 1000)}.`;
  return (
    <Section title="Preflight" hint={hint}>
      <div className="card divide-y">
        {probes.map((probe, index) => (
          <details key={index} className="group">
            <summary className="grid grid-cols-[auto_7.5rem_19rem_1fr] items-center gap-3 px-3 py-2 hover:bg-panel">
              <ChevronRight size={14} className="text-muted group-open:rotate-90" />
              <span className="text-muted">{stageLabels[probe.stage]}</span>
              <span className="truncate font-medium">{probe.label}</span>
              <span className={clsx('truncate', typeof probe.trace.ending === 'object' && 'text-fail')}>
                {describeProbe(probe)}
              </span>
            </summary>
            <Facts
              className="bg-panel p-3 font-mono text-xs"
              facts={[
                ['Reply', describeProbe(probe)],
                ['Request', JSON.stringify(requestBody(requestAt(probe.trace, 0)))],
              ]}
            />
          </details>
        ))}
      </div>
    </Section>
  );
}
