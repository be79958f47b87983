import type { Bakeoff, Contestant } from '#shared/bakeoff';
import { type ContestantCosts, type CostMeasure, costMeasures } from '#shared/results/results';
import { summarize, type Summary } from '#shared/statistics/summary';
import type { Store } from '../store/store.ts';
import { perBakeoff, TrialMirror } from '../store/trial-mirror.ts';

type Summaries = Record<CostMeasure, Summary | null>;
type Row = [isMeasured: number, caseId: number, ...values: (number | null)[]];

interface Samples {
  caseIds: number[];
  /** One list for each of `costMeasures`, lined up with `caseIds`. NaN is "not reported", which keeps the lists packed. */
  values: number[][];
  summaries: Summaries | null;
}

const SQL: Record<CostMeasure, string> = {
  steps: 'steps',
  promptTokens: 'prompt_tokens',
  outputTokens: 'output_tokens',
  firstTokenMs: 'first_token_ms',
  turnMs: 'total_ms / steps',
  trialMs: 'total_ms',
  tokensPerSecond: '1000 * output_tokens / decode_ms',
  concurrency: 'concurrency',
};

const mirrors = perBakeoff<TrialMirror<Samples, Row>>();

/** In the bakeoff's order of contestants. */
export function readCosts(store: Store, { id, contestants }: Bakeoff): ContestantCosts[] {
  return contestants.map((contestant) => readContestantCosts(store, id, contestant));
}

/** `only` holds the ids of the cases to count; the default is all. */
export function readContestantCosts(
  store: Store,
  bakeoffId: string,
  contestant: Contestant,
  only?: ReadonlySet<number>,
): ContestantCosts {
  const { id, name, loadMs, peakMemoryMiB } = contestant;
  const samples = store.read(() => mirrors(store, bakeoffId, '', () => mirrorCosts(store)).of(id));
  const summaries = only ? summariesOf(samples, only) : (samples.summaries ??= summariesOf(samples));
  return { name, ...summaries, loadMs, peakMemoryMiB };
}

function mirrorCosts(store: Store): TrialMirror<Samples, Row> {
  return new TrialMirror<Samples, Row>(store, {
    columns: `outcome != 'unmeasured', case_id, ${costMeasures.map((measure) => SQL[measure]).join(', ')}`,
    start: () => ({ caseIds: [], values: costMeasures.map(() => []), summaries: null }),
    add(samples, row) {
      if (!row[0]) return;
      samples.caseIds.push(row[1]);
      samples.values.forEach((list, index) => list.push(row[index + 2] ?? NaN));
      samples.summaries = null;
    },
  });
}

function summariesOf({ caseIds, values }: Samples, only?: ReadonlySet<number>): Summaries {
  const entries = costMeasures.map((measure, index) => {
    const list = values[index] ?? [];
    return [measure, summarize(only ? list.filter((_, trial) => only.has(caseIds[trial] ?? -1)) : list)];
  });
  return Object.fromEntries(entries) as Summaries;
}
