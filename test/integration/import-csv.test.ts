import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { importPaths } from '#engine/exchange/import/import-paths';
import { readResults } from '#engine/results/read-results';
import { listBakeoffs, readBakeoff } from '#engine/store/bakeoffs';
import { BLOCK_SIZE } from '#engine/store/packed-trials';
import { openStore } from '#engine/store/store';
import { findTrials } from '#engine/store/trial-queries';
import { scratchFolder } from '#test/support/folders';

const HEADER = 'model,domain,case,run,passed\n';

function importer() {
  const folder = scratchFolder();
  const store = openStore(join(folder, 'data'));
  onTestFinished(() => store.close());
  const read = async (...texts: string[]) => {
    const paths = texts.map((_, index) => join(folder, `${index + 1}.csv`));
    for (const [index, path] of paths.entries()) writeFileSync(path, texts[index]!);
    const id = (await importPaths(store, paths)).bakeoffs[0]?.id;
    return [...findTrials(store, id!, {})].map((row) => [row.contestant, row.domain, row.case, row.run, row.outcome]);
  };
  return { store, read };
}

test.each([
  ['clean', `${HEADER}a,home,x,1,true\na,home,x,2,false\n`],
  [
    'a German spreadsheet',
    '\uFEFFsep=;\r\nModel;Domain;Case;Run;Passed;;\r\na;home;x;1,0;WAHR;;\r\n;;;;;;\r\na;home;x;2;FALSCH;;\r\n',
  ],
  [
    'a title and tabs',
    'My "best results\n\nPASSED\tnote\tmodel\tdomain\tcase\trun\n1\t\ta\thome\tx\t1\n0\tslow\ta\thome\tx\t2',
  ],
  ['two files joined', `${HEADER}a, home, "x", 1, yes\n${HEADER}a, home, x, 2, no\n`],
  ['a list of trials', 'contestant,domain,case,run,outcome\na,home,x,1,pass\na,home,x,2,fail\n'],
])('reads %s', async (_form, text) => {
  expect(await importer().read(text)).toEqual([
    ['a', 'home', 'x', 1, 'pass'],
    ['a', 'home', 'x', 2, 'fail'],
  ]);
});

test.each([
  ['a,home,x,1,false', /2\.csv:4: duplicate row.*1\.csv:2/],
  ['a,home,z,1,maybe', /2\.csv:4: passed is "maybe"/],
  ['a,home,z,1,', /:4: passed is empty/],
  ['a,home,z,0,true', /:4: run is "0"/],
  ['a,home,z,1.000,true', /:4: run is "1.000"/],
  ['A,home,z,1,true', /:4: the model "A" is spelt "a"/],
  ['a,home,z,1,0,5', /:4: this row has more cells/],
  ['a,home,"z,1,true\na,home,w,1,true', /:4: a quote/],
  ['a,home,z\0,1,true', /:4: case holds .* control character/],
])('refuses %j with its line, and imports nothing', async (row, message) => {
  const { store, read } = importer();
  await expect(read(`${HEADER}a,home,x,1,true\n`, `${HEADER}a,home,y,1,true\r\n\r\n${row}\r\n`)).rejects.toThrow(
    message,
  );
  expect(listBakeoffs(store)).toEqual([]);
});

test('a line past the limit is refused', async () => {
  await expect(importer().read(`${HEADER}a${','.repeat(1_000_000)}`)).rejects.toThrow(
    ':2: this line is over the limit',
  );
});

test('names survive any separator and quoting', async () => {
  const { read } = importer();
  const name = fc.stringMatching(/^[a-z,;|"'é=]([a-z,;|"' é]{0,6}[a-z,;|"])?$/);
  const form = fc.record({ delimiter: fc.constantFrom(',', ';', '\t', '|'), quoted: fc.boolean(), bom: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(name, name, name, form, async (model, domain, id, options) => {
      const text = stringify([HEADER.trim().split(','), [model, domain, id, 7, 'unmeasured']], options);
      expect(await read(text)).toEqual([[model, domain, id, 7, 'unmeasured']]);
    }),
    { numRuns: 60 },
  );
});

test('imports that fill whole blocks of trials are each scored on their own rows', async () => {
  const { store, read } = importer();
  for (const [cases, passEvery] of [
    [BLOCK_SIZE + 4, 2],
    [2 * BLOCK_SIZE + 4, 4],
  ] as const) {
    const rows = Array.from({ length: cases }, (_, at) => `a,home,c${at},1,${at % passEvery === 0}`);
    await read(HEADER + rows.join('\n'));
    const [standing] = readResults(store, readBakeoff(store, 'latest')).contestants;
    expect(standing?.pooled?.score).toBe(1 / passEvery);
  }
});
