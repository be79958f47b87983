import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect } from 'vitest';
import { InputError } from '#engine/errors';
import { isLong, seed } from './harness.ts';

/** At this length, work that grows with the square of the input takes many times the limit. */
const STRETCHED_LENGTH = 200_000;
/** Processor time, which a crowded machine does not stretch. */
const MOST_WORK_MS = 4000;
const HANG_MS = 90_000;
const ODD_PIECES = [
  ...'{}[]()<>"\'`\\,:;=&*!#|-+. \t\r\n\0'.split(''),
  ...'null -1 1e999 99999999999999999999 __proto__ constructor \xff\xff\xff\xff \xff\xff\xff\x7f \0\0\0\0'.split(' '),
];

const edits = fc.record({
  at: fc.nat(),
  length: fc.integer({ min: 1, max: 24 }),
  kind: fc.constantFrom('insert', 'overwrite', 'drop', 'double', 'end'),
  piece: fc.oneof(fc.constantFrom(...ODD_PIECES), fc.string({ unit: 'binary', minLength: 1, maxLength: 2 })),
});
const stretches = fc.record({ at: fc.nat(), length: fc.constantFrom(1, 1, 1, 2, 3, 5, 8, 13, 21) });

function damaged(samples: string[]) {
  return fc.tuple(fc.constantFrom(...samples), fc.array(edits, { minLength: 1, maxLength: 4 })).map(([sample, all]) =>
    all.reduce((text, { at, length, kind, piece }) => {
      const [head, tail] = [text.slice(0, at % (text.length + 1)), text.slice(at % (text.length + 1))];
      const rest = {
        insert: piece + tail,
        overwrite: piece + tail.slice(piece.length),
        drop: tail.slice(length),
        double: tail.slice(0, length) + tail,
        end: '',
      };
      return head + rest[kind];
    }, sample),
  );
}

/** Gives `read` damaged samples, then samples with one piece repeated at length. It may throw only an InputError. */
export function fuzz(samples: string[], read: (text: string) => unknown) {
  const attempt = (text: string) => {
    const before = process.cpuUsage();
    try {
      // Unlike a test's own time limit, this one can stop a loop or a regular expression.
      runInNewContext('read()', { read: () => read(text) }, { timeout: HANG_MS });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    expect(process.cpuUsage(before).user / 1000).toBeLessThan(MOST_WORK_MS);
  };
  const options = (numRuns: number, longRuns: number) => ({
    seed,
    numRuns: isLong ? longRuns : numRuns,
    unbiased: true,
  });
  for (const sample of samples) read(sample);
  fc.assert(fc.property(damaged(samples), attempt), options(150, 1500));
  const stretched = fc.property(fc.oneof(fc.constantFrom(...samples), damaged(samples)), stretches, (text, each) => {
    const at = each.at % (text.length || 1);
    attempt(
      text.slice(0, at) + text.slice(at, at + each.length).repeat(STRETCHED_LENGTH / each.length) + text.slice(at),
    );
  });
  fc.assert(stretched, { ...options(10, 200), endOnFailure: true });
}
