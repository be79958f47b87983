import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matches } from '#engine/scoring/matchers';
import { textContains } from '#engine/scoring/spelling';

test.each<[unknown, unknown[], unknown[]]>([
  ['Desk Lamp', ['desk lamp', ' DESK  LAMP\n'], ['desk_lamp', 'Desk Lamps', null, ['Desk Lamp']]],
  [50, ['50.0', '5e1', 'fifty', '+50'], [5, '50.01', -50, '5 0', true]],
  [0, ['0', '0.0', '-0'], ['', false, null, []]],
  ['$1,200', ['$1200.00', '$ 1200'], ['€1200', '$1,200.50', '1200 kg']],
  ['50%', ['50 percent', '50.0 %'], ['5%', '0.5']],
  ['2.5 kg', ['2.50kg'], ['2.5 g', '25 kg']],
  [true, ['True'], [false, 1]],
  ['02134', ['02134'], [2134]],
  ['1.10', [' 1.10'], ['1.1', 1.1, '1.100']],
  ['1.1', [1.1], ['1.10']],
  [1.1, ['1.10', '1.1'], ['1.11']],
  ['1200', [1200, '1,200', '1200.0'], ['12e2', '+1200', '01200']],
  ['020 7946 0018', ['02079460018'], ['020 7946 0019']],
  ['10 20 30', ['10  20 30'], ['102030']],
  ['1.13.10', ['1.13.10'], ['13.1.10', '1.13.1']],
  ['12345678901234567890', ['12345678901234567890'], ['12345678901234567891']],
  ['2026-03-05T14:00', ['March 5, 2026 2pm', '2026-03-05 14:00:00'], ['2026-03-05T02:00', '2026-03-05']],
  ['2026-03-05', ['5 March 2026', '2026/03/05', '2026-3-5'], ['03/05/2026', '2026-05-03', '2025-03-05']],
  ['2026-03-05T14:00:00Z', ['2026-03-05T15:00:00+01:00'], ['2026-03-05T14:00:00+01:00']],
  ['09:00', ['9:00', '9am', '9:00 AM', '9 a.m.', '09:00:00'], ['9pm', '09:01']],
  ['12:00', ['12pm', 'noon'], ['12am']],
  [['a', 'b'], [['A', 'b']], [['b', 'a'], ['a'], ['a', 'b', 'c']]],
  [{ $any_of: ['a', 2] }, ['A', '2'], ['b', undefined]],
  [{ $contains: ['oat', 'milk'] }, ['Milk (oat)'], ['goat milk', 'oat']],
  [{ $between: [10, 20] }, [10, '20', 15.5], [9.9, 21, 'many', undefined]],
  [{ $between: ['2026-03-01', '2026-03-05'] }, ['2026-03-05T23:00', 'March 1, 2026'], ['2026-03-06', 3]],
  [{ $unordered: ['a', 'a', 'b'] }, [['b', 'a', 'A']], [['a', 'b', 'b'], 'a']],
  [{ $exactly: 'Abc' }, ['Abc'], ['abc', 'Abc ']],
  [{ $optional: 3 }, [undefined, null, '3'], [4, 0]],
  [{ $present: true }, [0, false, 'x'], [undefined, '']],
  [{ $present: false }, [undefined, null], [0]],
])('%j takes %j and not %j', (expected, right, wrong) => {
  expect([...right, ...wrong].filter((got) => matches(expected, got))).toEqual(right);
});

test('a number equals its own spellings and not those of its neighbour', () => {
  const spellings = (number: number) => [
    String(number),
    number.toFixed(3),
    number.toExponential(),
    number.toLocaleString('en-US'),
  ];
  const property = fc.property(fc.integer({ min: -1e9, max: 1e9 }), (cents) => {
    for (const spelling of spellings(cents / 100)) {
      for (const [number, isSame] of [
        [cents / 100, true],
        [(cents + 1) / 100, false],
      ] as const) {
        expect(matches(number, spelling), spelling).toBe(isSame);
        expect(textContains(`It comes to **${spelling}**.`, number), spelling).toBe(isSame);
      }
    }
  });
  fc.assert(property);
});

test('a moment equals its own spellings and not those of the next day or minute', () => {
  const minutes = fc.integer({ min: Date.UTC(2020, 0) / 60_000, max: Date.UTC(2035, 0) / 60_000 });
  const iso = (minute: number) => new Date(minute * 60_000).toISOString().slice(0, 16);
  const styles = fc.record({
    locale: fc.constantFrom('en-US', 'en-GB'),
    dateStyle: fc.constantFrom('full', 'long', 'medium'),
  });
  const property = fc.property(minutes, styles, (minute, { locale, dateStyle }) => {
    const spelling = new Date(minute * 60_000).toLocaleString(locale, {
      dateStyle,
      timeStyle: 'short',
      timeZone: 'UTC',
    });
    const moments = [minute, minute + 1, minute + 1440].map(iso);
    expect(
      moments.map((moment) => matches(moment, spelling)),
      spelling,
    ).toEqual([true, false, false]);
    expect(
      moments.map((moment) => textContains(`It is on ${spelling}.`, moment)),
      spelling,
    ).toEqual([true, false, false]);
  });
  fc.assert(property);
});

test.each<[string | number, string[], string[]]>([
  [19, ['19 of them', 'nineteen'], ['190', '1.19', '2019', '19.5']],
  [3, ['Three.', 'items 1-3'], ['twenty-three', 'three hundred', 'It is 3:30.', 'on 2026-3-15']],
  [-7900, ['-$7,900', '–$7,900', '$-7900'], ['$7,900']],
  [257.5, ['US$257.50', 'NVSK—$257.50'], ['257.55']],
  [
    '2026-05-19',
    ['Tue 19 May, 08:40-09:10', 'the 19th of May', 'May\u202f19', '2026\u201105\u201119'],
    ['May 9', '19 May 2025', 'May 19, 2025'],
  ],
  ['08:40', ['8:40–9:10 AM', 'at 8.40am', '2026-05-19, 08:40–09:10'], ['8:40 pm', '18:40']],
  ['3.10', ['Python 3.10.', 'v3.10'], ['Python 3.1', '3.100', '3.10.2']],
  ['1.2.3', ['It is 1.2.3.', 'v1.2.3'], ['1.2.3.4', '0.1.2.3', '1.2.30']],
  ['007', ['Agent 007'], ['7', '1007', '1.007']],
  [-1078, ['‑$1,078', '-\\$1,078', '-**1,078**', '–$1\u202F078'], ['- 1,078', '2‑1078']],
  [240_000, ['$240\u202F000', '240\u00A0000.00', '\\$240{,}000'], ['1\u202F240\u202F000', '1.240\u202F000']],
  [1_500_000, ['1.5 million', 'one million five hundred thousand'], ['1.5', '15 million']],
  [105, ['One hundred and five.'], ['one hundred', 'five']],
  [5, ['10 minus 5'], ['minus 5', '4. Tea\n5. Eggs']],
  ['$1,200', ['It is $1200.00 in all.'], ['$1,200.50', '€1200']],
  ['50%', ['at 50 percent', '50.0%'], ['0.50%', '150%']],
  ['200 kg', ['200.0kg'], ['1,200 kg', '200 g']],
  ['Desk Lamp', ['the **Desk** Lamp'], ['desk_lamp']],
  ['finish_job', ['`finish_job()`', String.raw`It is finish\_job.`], ['finish job']],
  ['stand-up', ['Stand\u2011up first'], ['understand-up']],
])('%j is found in %j and not in %j', (wanted, right, wrong) => {
  expect([...right, ...wrong].filter((text) => textContains(text, wanted))).toEqual(right);
});
