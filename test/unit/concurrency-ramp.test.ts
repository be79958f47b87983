import { expect, test } from 'vitest';
import { ConcurrencyTuner } from '#engine/runner/concurrency-tuner';
import type { Trace } from '#shared/trace';

const trace: Trace = { settings: {}, tools: [], steps: [], ending: 'answered' };

/** The level in each round against a simulated server that works on `slots` requests at once and queues the rest. */
function levelsAgainst(slots: number, rounds: number) {
  const tuner = new ConcurrencyTuner(1, 1024);
  const queue = [{ level: 1, round: 0 }];
  return Array.from({ length: rounds }, (_, round) => {
    for (let left = Math.min(slots, queue.length); left > 0; left--) {
      const asked = queue.shift()!;
      const sample = { level: asked.level, wallMs: 1000 * (round + 1 - asked.round), trace };
      tuner.observe(sample, { trials: 1e6, prefixes: 1 });
      while (queue.length < tuner.level) queue.push({ level: tuner.level, round: round + 1 });
    }
    return tuner.level;
  });
}

test.each([3, 20, 100, 150, 300, 700])('a cluster of %i slots is filled in 24 rounds and not flooded', (slots) => {
  const levels = levelsAgainst(slots, 60);
  const later = levels.slice(24).sort((a, b) => a - b);
  expect(later[0]).toBeGreaterThanOrEqual(slots / 1.15);
  expect(later[later.length >> 1]).toBeLessThanOrEqual(2 * slots);
});
