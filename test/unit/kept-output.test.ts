import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeptOutput } from '#engine/trial/sandbox/kept-output';

test('however output is split, its start and end are kept and the rest is counted', () => {
  fc.assert(
    fc.property(fc.array(fc.string()), fc.integer({ min: 1, max: 40 }), (chunks, limit) => {
      const kept = new KeptOutput(limit);
      for (const chunk of chunks) kept.add(Buffer.from(chunk));
      const whole = chunks.join('');
      const [half, omitted] = [Math.floor(limit / 2), Math.max(0, whole.length - limit)];
      const mark = omitted > 0 ? `\n[${omitted} bytes of output omitted]\n` : '';
      expect(kept.text()).toBe(whole.slice(0, half) + mark + whole.slice(half + omitted));
      expect(kept.omittedBytes).toBe(omitted);
    }),
  );
});

test('a character that spans the middle stays whole when nothing is cut', () => {
  const kept = new KeptOutput(4);
  kept.add(Buffer.from('aéb'));
  expect(kept.text()).toBe('aéb');
});
