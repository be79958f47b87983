import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Witness } from '#engine/triage/evidence';
import { differsOnlyInForm } from '#engine/triage/form';
import { suggestionsFor } from '#engine/triage/rules';
import { wordsOf } from '#engine/triage/words';
import { structuralDiff } from '#shared/structural-diff';

const isForm = (expected: unknown, got: unknown, prompt = 'A question.', at = 'reply') =>
  differsOnlyInForm([{ at, expected, got }], prompt);

describe('a difference of form', () => {
  test.each([
    ['Desk Lamp', 'desk_lamp'],
    ['Café', 'cafe'],
    [50, '50%'],
    [['light'], 'light'],
    [{ $any_of: ['Hall', 'Front Porch'] }, 'front-porch'],
    [{ name: 'Desk Lamp' }, { name: 'DeskLamp' }],
    ['no', 'No, 9 is not prime.'],
    ['Canberra', 'The capital is Canberra.'],
    ['no', 'The answer is **no**.'],
  ])('%j and %j are one answer', (expected, got) => expect(isForm(expected, got)).toBe(true));

  test.each([
    [-5, 5],
    [1.5, 15],
    ['C++', 'C'],
    ['1 2', '12'],
    ['Desk Lamp', undefined],
    ['no', 'Yes, no doubt.'],
    ['Canberra', 'It is not Canberra.'],
    [12, 'It is 12 and then 14.'],
  ])('%j and %j are two', (expected, got) => expect(isForm(expected, got)).toBe(false));

  test('a sentence is the wrong answer where the prompt asked for the value alone, or in an argument', () => {
    expect(isForm('draft', 'The status is draft.', 'Return only the status.')).toBe(false);
    expect(isForm('Lamp', 'Floor Lamp', 'A question.', 'set_lamp.name')).toBe(false);
  });

  test('two different numbers never are', () => {
    const number = fc.integer({ min: -99_999, max: 99_999 }).map((hundredths) => hundredths / 100);
    fc.assert(fc.property(number, number, (a, b) => isForm(a, String(b)) === (a === b)));
  });
});

describe('rules that compare models', () => {
  /** Each model passes `passes` of ten other cases, and does `changes` on case 0. */
  function suggest(field: [model: string, passes: number, changes: Partial<Witness>][]) {
    const base = { cause: null, steps: 2, signature: {} };
    const trials = field.flatMap(([model, passes, changes], id): Witness[] => [
      { ...base, id, model, caseId: 0, outcome: 'fail', ...changes },
      ...Array.from({ length: 10 }, (_, at): Witness => ({
        ...base,
        id: -1,
        model,
        caseId: at + 1,
        outcome: at < passes ? 'pass' : 'fail',
      })),
    ]);
    const found = suggestionsFor(trials);
    return field.map((_, id) => found.get(id)?.rule ?? null);
  }
  const did = (act: string, isIdle = false) => ({ signature: { act, isIdle } });
  const none = [null, null, null];
  const three = (passes: number, changes: (model: string) => Partial<Witness>) =>
    suggest(['a', 'b', 'c'].map((model) => [model, passes, changes(model)]));

  test('one mistake in three models makes the key suspect, and three mistakes do not', () => {
    expect(three(5, () => did('same'))).toEqual(['key-suspect', 'key-suspect', 'key-suspect']);
    expect(three(5, did)).toEqual(none);
  });

  test('configurations of one model count once', () => {
    expect(suggest(['a', 'a', 'b'].map((model) => [model, 9, did('same')]))).toEqual(none);
  });

  test('doing nothing is evidence only from strong models', () => {
    expect(three(3, () => did('nothing', true))).toEqual(none);
    expect(three(9, () => did('nothing', true))).not.toContain(null);
  });

  test('strong models failing where a weak one passes is suspect, and the reverse is not', () => {
    const pass = { outcome: 'pass' } as const;
    expect(
      suggest([
        ['a', 9, did('same')],
        ['b', 8, did('same')],
        ['c', 5, pass],
      ]),
    ).toEqual(['key-suspect', 'key-suspect', null]);
    expect(
      suggest([
        ['a', 9, pass],
        ['b', 8, did('same')],
        ['c', 5, did('same')],
      ]),
    ).toEqual(none);
  });

  test('a pass stands out only when it took far more steps than its peers', () => {
    expect(three(9, (model) => ({ outcome: 'pass', steps: model === 'c' ? 108 : 50 }))).toEqual([
      null,
      null,
      'slow-pass',
    ]);
    expect(three(9, (model) => ({ outcome: 'pass', steps: model === 'c' ? 3 : 1 }))).toEqual(none);
  });
});

test('words keep times and other scripts whole', () => {
  expect(wordsOf(['At 19:30, the LAMP. The lamp', 'Свет 电灯'])).toEqual([
    'at',
    '19:30',
    'the',
    'lamp',
    'свет',
    '电灯',
  ]);
});

test('a structural diff finds a difference exactly when there is one', () => {
  const value = fc.letrec((tie) => ({
    value: fc.oneof(fc.nat(1), fc.dictionary(fc.constantFrom('a', 'b'), tie('value'), { maxKeys: 2 })),
  })).value;
  const sorted = (each: unknown) => JSON.stringify(each, ['a', 'b']);
  fc.assert(
    fc.property(
      value,
      value,
      (a, b) => structuralDiff(a, b).every(({ isSame }) => isSame) === (sorted(a) === sorted(b)),
    ),
  );
});
