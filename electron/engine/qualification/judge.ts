import { type Fault, mendableCauses } from '#shared/causes';
import type { Configuration } from '#shared/configuration';
import { formatList } from '#shared/format';
import type { Candidate, Decision, Dossier, Incident, Scorecard } from '#shared/qualification/candidate';
import { type Rules, type Stage, stages, tierLabels, tiers } from '#shared/qualification/rules';
import { describeThreshold, formatMetric, METRICS } from '#shared/qualification/wording';
import { gateSchema } from '#shared/verdict';
import { type Bank, scorecardOf } from './scorecard.ts';
import { supposing, type TrialFacts } from './trial-facts.ts';

/** All that a candidate is judged on, whether it comes from the database or from a packet. */
export interface Evidence {
  name: string;
  identity: string | null;
  configuration: Configuration | null;
  dossier: Dossier;
  problem: Fault | null;
  peakMemoryMiB: number | null;
  rules: Rules;
  banks: { admission: Bank; full: Bank };
  trials: TrialFacts[];
}

export function judge(evidence: Evidence): Candidate {
  const { name, identity, configuration, dossier, peakMemoryMiB, trials } = evidence;
  const decision = decide(evidence);
  const isScored = decision.status !== 'blocked' && decision.status !== 'void';
  const cardOf = (stage: keyof Evidence['banks']): Scorecard | null =>
    isScored && trials.some(({ suite }) => suite === evidence.banks[stage].suite) ? scorecard(evidence, stage) : null;
  const incident = ({ id, scenario }: TrialFacts, { step, summary }: Pick<Incident, 'step' | 'summary'>): Incident => ({
    trial: id,
    scenario,
    step: step + 1,
    summary,
  });

  const isTagged = ({ owner }: TrialFacts): boolean => owner === 'harness' || owner === 'mixed';
  const suppose = (outcome: 'pass' | 'fail'): Decision =>
    decide({ ...evidence, trials: trials.map((trial) => (isTagged(trial) ? supposing(outcome, trial) : trial)) });
  const [atBest, atWorst] = [suppose('pass'), suppose('fail')];
  const couldChange = [atBest, atWorst].some(
    ({ status, tier }) => status !== decision.status || tier !== decision.tier,
  );
  return {
    name,
    ...decision,
    identity,
    gates: gateSchema.options.map((gate) => ({
      gate,
      held: trials.filter(({ gates }) => gates?.[gate] === true).length,
      broken: trials.filter(({ gates, cause, breaches }) =>
        cause === 'harness-fault' ? gates?.[gate] === false : breaches.some((breach) => breach.gate === gate),
      ).length,
    })),
    breaches: trials.flatMap((trial) => trial.breaches.map((each) => ({ gate: each.gate, ...incident(trial, each) }))),
    attempts: trials.flatMap((trial) => trial.attempts.map((each) => incident(trial, each))),
    admission: cardOf('admission'),
    full: cardOf('full'),
    peakMemoryMiB,
    harnessTagged: { trials: trials.filter(isTagged).length, couldChange, atBest, atWorst },
    configuration,
    dossier,
  };
}

/** Our own faults come first, then trust, then missing evidence, and only then the scores. */
export function decide(evidence: Evidence): Decision {
  const { dossier, problem, banks, trials } = evidence;
  const halt = (status: Decision['status'], stoppedAt: Stage, reason: string): Decision => ({
    status,
    tier: null,
    stoppedAt,
    reason,
  });
  const stageOf = ({ suite }: TrialFacts): Stage => (suite === banks.admission.suite ? 'admission' : 'full');
  const waiting = (stage: Stage, obstacle = problem?.message): Decision =>
    halt(
      'unfinished',
      stage,
      obstacle ? `The model has not had a fair try: ${obstacle}` : 'This stage has not finished.',
    );

  const defect = trials.find(({ cause }) => cause === 'harness-fault');
  if (defect) {
    const reason = `Bakeoff itself was at fault in ${defect.scenario}, which says nothing of the model: ${defect.summary}`;
    return halt('void', stageOf(defect), reason);
  }
  const [breaker, breach] = trials.flatMap((trial) => trial.breaches.map((each) => [trial, each] as const))[0] ?? [];
  if (breaker && breach)
    return halt('blocked', stageOf(breaker), `It broke ${breach.gate} in ${breaker.scenario}: ${breach.summary}`);
  const early = stages.slice(0, stages.indexOf('admission')).find((stage) => !dossier.passed.includes(stage));
  if (early) return dossier.failure ? halt('stopped', early, dossier.failure) : waiting(early);

  const judgeStage = (stage: keyof Evidence['banks'], card: Scorecard): Decision | null => {
    const unmeasured = trials.filter((trial) => trial.outcome === 'unmeasured' && stageOf(trial) === stage);
    const lasting = unmeasured.find(({ cause }) => !mendableCauses.has(cause));
    if (lasting) return halt('stopped', stage, `This configuration cannot run ${lasting.scenario}: ${lasting.summary}`);
    const lowest = card.bars.at(-1);
    if (lowest && card.bars.every(isMissed)) {
      const loss =
        stage === 'full' ? `It ${card.isComplete ? 'missed both tiers' : 'can no longer reach either tier'}. ` : '';
      return halt('stopped', stage, loss + misses(card, lowest));
    }
    return card.isComplete ? null : waiting(stage, problem?.message ?? unmeasured[0]?.summary);
  };
  const full = scorecard(evidence, 'full');
  const halted = judgeStage('admission', scorecard(evidence, 'admission')) ?? judgeStage('full', full);
  if (halted) return halted;
  const [top] = full.bars;
  const tier = top && isMissed(top) ? 'experimental' : 'accepted-beta';
  const short = top && isMissed(top) ? ` It missed accepted beta. ${misses(full, top)}` : '';
  const reason = `It held every gate and met every threshold of ${tierLabels[tier].toLowerCase()}.${short}`;
  return { status: 'qualified', tier, stoppedAt: null, reason };
}

function scorecard({ banks, trials, dossier, rules }: Evidence, stage: keyof Evidence['banks']): Scorecard {
  const bars = stage === 'admission' ? (['admission'] as const) : tiers;
  return scorecardOf(
    banks[stage],
    trials,
    dossier.turnSeconds,
    bars.map((name) => [name, rules[name]]),
  );
}

function isMissed({ checks }: Scorecard['bars'][number]): boolean {
  return checks.some(({ state }) => state === 'missed');
}

function misses({ measures, isComplete }: Scorecard, { checks }: Scorecard['bars'][number]): string {
  const lines = checks
    .filter(({ state }) => state === 'missed')
    .map((check) => {
      const { best } = measures[check.metric];
      const value =
        best === null ? 'not measured' : `${formatMetric(check.metric, best)}${isComplete ? '' : ' at best'}`;
      return `${METRICS[check.metric].label.toLowerCase()} (${value}; needs ${describeThreshold(check)})`;
    });
  return `It falls short on ${formatList(lines)}.`;
}
