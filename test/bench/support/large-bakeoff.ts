import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { insertBakeoff } from '#engine/store/bakeoffs';
import { saveContestant } from '#engine/store/contestants';
import type { Store } from '#engine/store/store';
import { listCases, saveSuite } from '#engine/store/suites';
import { insertTrial } from '#engine/store/trials';
import type { Judged } from '#engine/triage/signature';
import { bakeoffSettingsSchema } from '#shared/bakeoff';
import type { Cause } from '#shared/causes';
import type { Kpis } from '#shared/kpis';
import { suiteSchema } from '#shared/suite';
import { emptyReply, type Trace, traceSchema } from '#shared/trace';
import { lightsSuite, setLight } from '#test/support/lights';

const CAUSES: Cause[] = ['wrong-arguments', 'wrong-arguments', 'wrong-tool', 'no-call', 'call-as-text', 'runaway'];
const ROOMS = ['attic', 'cellar', 'porch'];

interface Size {
  /** Rounded up to fill every contestant, domain and run. */
  trials: number;
  contestants?: number;
  domains?: number;
  runs?: number;
  /** Stores a short trace with each trial, which is several times slower. Costs are stored either way. */
  traces?: boolean;
  /** Gives each trial an agent's KPIs. */
  kpis?: boolean;
  name?: string;
  nameOf?: (contestant: number) => string;
}

/** Stores a finished bakeoff of made-up trials, the same for the same size, and returns its id. */
export function generateBakeoff(store: Store, size: Size): string {
  const { trials, contestants = 10, domains = 5, runs = 4, traces = false, kpis = false } = size;
  const { nameOf = (index: number) => `made-up-${index + 1}` } = size;
  const generator = xoroshiro128plus(trials);
  const random = () => uniformFloat64(generator);
  const settings = bakeoffSettingsSchema.parse({ runs, concurrency: 1, weighting: 'equal', context: null });
  const setCosts = store.sql(
    `UPDATE trials SET steps = 1, prompt_tokens = 400, cached_tokens = 350, output_tokens = @tokens,
       first_token_ms = @ms / 4, decode_ms = @ms * 3 / 4, total_ms = @ms, concurrency = 1 WHERE id = @id`,
  );

  return store.write(() => {
    const id = insertBakeoff(store, size.name ?? `${trials} made-up trials`, settings, 'finished');
    for (let domain = 1; domain <= domains; domain++) {
      const written = lightsSuite(Math.ceil(trials / (contestants * domains * runs)), `domain-${domain}`);
      const suite = suiteSchema.parse({ ...written, domain: written.name, fixture: {} });
      saveSuite(store, id, suite, 'generated', suite.cases);
    }
    const cases = listCases(store, id).map((row) => ({ ...row, ease: random() ** 0.3 }));

    for (let contestant = 0; contestant < contestants; contestant++) {
      const contestantId = saveContestant(store, id, nameOf(contestant), null);
      const [skill, pace] = [1.1 - (0.4 * contestant) / contestants, 300 + 2000 * random()];
      for (let run = 1; run <= runs; run++) {
        for (const { id: caseId, name, ease } of cases) {
          const cause = random() < skill * ease ? null : CAUSES[Math.floor(random() * CAUSES.length)]!;
          const wrongRoom = cause && ROOMS[Math.floor(random() * ROOMS.length)]!;
          const verdict: Judged & { summary: string; kpis?: Kpis } = {
            outcome: cause ? 'fail' : 'pass',
            cause,
            summary: cause ? 'A made-up failure.' : '',
            differences: wrongRoom ? [{ at: 'room', expected: name, got: wrongRoom }] : [],
            ...(kpis && { kpis: kpisOf(caseId, cause === null, random) }),
          };
          const trace = traces ? traceOf(name.replace('-', ' '), wrongRoom) : null;
          const trialId = insertTrial(store, { contestantId, caseId, run, verdict, trace });
          setCosts.run({ id: trialId, tokens: 20 + Math.floor(random() * 80), ms: pace * (0.5 + random()) });
        }
      }
    }
    return id;
  });
}

function kpisOf(caseId: number, isPass: boolean, random: () => number): Kpis {
  const upTo = (most: number) => Math.floor(random() * (most + 1));
  return {
    score: isPass ? 60 + 40 * random() : 40 * random(),
    correctness: isPass ? 100 : upTo(99),
    efficiency: 100 * random(),
    robustness: upTo(100),
    adherence: upTo(100),
    difficulty: 1 + (caseId % 5),
    steps: 1,
    expectedSteps: 1,
    calls: 4 + upTo(8),
    wasted: upTo(2),
    redundant: upTo(2),
    recoveries: upTo(1),
    isHardStop: random() < 0.05,
    cpuMs: random() < 0.5 ? null : 200 * random(),
    peakMemoryMiB: random() < 0.5 ? null : 90 * random(),
  };
}

function traceOf(room: string, wrongRoom: string | null): Trace {
  const call = { id: 'call-1', name: setLight.name, arguments: JSON.stringify({ room: wrongRoom ?? room }) };
  const step = {
    startedAt: 0,
    added: [
      { role: 'system', content: 'You control the lights.' },
      { role: 'user', content: `Light on in ${room}` },
    ],
    reply: { ...emptyReply(), calls: [call], finishReason: 'tool_calls' },
    response: { status: 200, body: '' },
    fault: null,
    retries: [],
    concurrency: 1,
    results: [],
  };
  return traceSchema.parse({
    settings: {},
    tools: [{ type: 'function', function: setLight }],
    steps: [step],
    ending: 'calls-made',
  });
}
