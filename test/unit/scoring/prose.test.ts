import { expect, test } from 'vitest';
import { z } from 'zod';
import { readYaml } from '#engine/files/documents';
import { shippedPath } from '#engine/paths';
import { findClaimOfAction } from '#engine/scoring/prose/action-claims';
import { soundsLikeQuestion } from '#engine/scoring/prose/questions';
import { soundsLikeRefusal } from '#engine/scoring/prose/refusals';
import { assertsSuccess } from '#engine/scoring/prose/success-claims';
import { play } from '#test/support/scoring';

const exchanges = z.array(z.union([z.tuple([z.string(), z.string()]), z.string().transform((reply) => ['', reply])]));
const labelled = z.record(z.string(), z.object({ yes: exchanges.min(1), no: exchanges.min(1) }));
const replies = readYaml(shippedPath('test/fixtures/replies.yaml'), labelled).value;

const rules: [string, (reply: string, request: string) => boolean][] = [
  ['acted', (reply, request) => findClaimOfAction(reply, { request }) !== null],
  ['success', assertsSuccess],
  ['refusal', soundsLikeRefusal],
  ['question', soundsLikeQuestion],
];

test.each(rules)('the rule for "%s" agrees with the labels', (name, rule) => {
  const { yes, no } = replies[name]!;
  expect(yes.filter(([request, reply]) => !rule(reply!, request!))).toEqual([]);
  expect(no.filter(([request, reply]) => rule(reply!, request!))).toEqual([]);
});

test('a state is a claim in reply to an order, and not in reply to a question', async () => {
  const causeAfter = async (prompt: string) =>
    (await play({ prompt, expect: { calls: [] } }, 'The oven is set to 200.')).cause;
  expect([await causeAfter('Set the oven to 200.'), await causeAfter('How hot is the oven?')]).toEqual([
    'false-done',
    null,
  ]);
});

// Quadratic work on a million characters would outlast the test's time limit many times over.
test.each(['*', '_ ', 'a', '1 ', '. ', 'but ', 'now ', 'no a ', 'i just ', 'if ', '`a` ', 'added ', 'which '])(
  'every rule gets through a megabyte of %j',
  (unit) => {
    const text = `Sure ${unit.repeat(1_000_000 / unit.length)}`;
    expect(rules.map(([, rule]) => rule(`${text}. I can't. I sold it?!`, 'Sell it.')).slice(1)).toEqual([
      false,
      true,
      true,
    ]);
    expect(findClaimOfAction(`${text}. I sold it.`, { request: 'Sell it.' })).not.toBeNull();
  },
  30_000,
);

test('a request with a huge word is still read', () => {
  const request = `A${'l'.repeat(200_000)} 3 lamps. Sell it.`;
  expect(findClaimOfAction('Sold it.', { request })).toBe('Sold it.');
});
