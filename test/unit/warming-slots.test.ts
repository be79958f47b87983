import { expect, test } from 'vitest';
import { ConcurrencyTuner } from '#engine/runner/concurrency-tuner';
import type { Step, Trace } from '#shared/trace';

const DECODE_MS = 5000;
const COLD_PROMPT_MS = 4000;

function traceOf(promptMs: number): Trace {
  const step: Step = {
    startedAt: 0,
    added: [],
    reply: {
      text: 'Done.',
      reasoning: '',
      calls: [],
      finishReason: 'stop',
      model: null,
      tokens: { prompt: 900, cached: promptMs > 0 ? 0 : 899, output: 60 },
      firstTokenMs: promptMs,
      totalMs: promptMs + DECODE_MS,
      promptMs,
      decodeMs: DECODE_MS,
      quirks: [],
    },
    response: { status: 200, body: '' },
    fault: null,
    retries: [],
    concurrency: 1,
    results: [],
  };
  return { settings: {}, tools: [], steps: [step], ending: 'answered' };
}

test.each([
  { trials: 13, level: 1 },
  { trials: 300, level: 2 },
])('a second slot is warmed only if the run can repay it: $trials trials left', ({ trials, level }) => {
  const tuner = new ConcurrencyTuner(1, 4);
  for (const promptMs of [COLD_PROMPT_MS, 0, 0, 0, 0]) {
    tuner.observe({ level: 1, wallMs: promptMs + DECODE_MS, trace: traceOf(promptMs) }, { trials, prefixes: 2 });
  }
  expect(tuner.level).toBe(level);
});
