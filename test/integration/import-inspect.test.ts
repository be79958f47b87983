import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportBakeoff } from '#engine/exchange/export/export-bakeoff';
import type { ImportSettings } from '#engine/exchange/import/import-job';
import { importPaths } from '#engine/exchange/import/import-paths';
import { readLog } from '#engine/exchange/inspect/read-log';
import { readResults } from '#engine/results/read-results';
import { listBakeoffs, readBakeoff } from '#engine/store/bakeoffs';
import { importedLogs } from '#engine/store/imports';
import { findTrials, readTrial } from '#engine/store/trial-queries';
import { sumBy } from '#shared/collections';
import { scratchFolder } from '#test/support/folders';
import { evalLog, gardenHeader, gardenSample, jsonLog } from '#test/support/inspect-logs';
import { scratchEngine } from '#test/support/runs';
import { hasUpstream, upstreamPath } from '#test/support/upstream';

function importer() {
  const { store } = scratchEngine();
  const bring = async (path: string, settings?: ImportSettings) => {
    const { bakeoffs, notes } = await importPaths(store, [path], settings);
    const { id, trials: added } = bakeoffs[0]!;
    const trials = [...findTrials(store, id, {})].map((row) => readTrial(store, row.id));
    const places = trials.map(({ contestant, run }) => `${contestant} ${run}`);
    return { id, added, notes: notes.join('\n'), trials, places, logs: [...importedLogs(store, id).values()] };
  };
  return { store, bring };
}
const oneSample = (id: string, run = {}, more = {}) => evalLog(gardenHeader(id, run, more), [gardenSample(1, 'C')]);

test.each([
  ['log.eval', evalLog],
  [
    'log.json',
    (header: object, samples: object[]) =>
      `\ufeff${jsonLog(header, samples).replace('"NAN"', 'NaN').replaceAll('\n', '\r\n')}`,
  ],
])('%s gives verdicts, traces, tools and usage', async (name, write) => {
  const values = ['C', 'P', 0.9, true, { a: 1, b: 'I' }, undefined, 'NAN'];
  const samples = [
    ...values.map((value, index) => gardenSample(index, value)),
    gardenSample('broken', 'C', { error: { message: 'The hose burst' } }),
    gardenSample(0, 'I', { epoch: 2 }),
  ];
  const { trials } = await importer().bring(scratchFolder({ [name]: write(gardenHeader('a'), samples) }));
  expect(trials.map((each) => `${each.case} ${each.run} ${each.cause ?? 'pass'}`)).toEqual([
    '0 1 pass',
    '0 2 low-score',
    '1 1 low-score',
    '2 1 low-score',
    '3 1 pass',
    '4 1 low-score',
    '5 1 not-scored',
    '6 1 not-scored',
    'broken 1 outside-error',
  ]);
  expect(trials[2]?.verdict?.scores).toEqual([{ scorer: 'soil', value: 'P', explanation: 'Felt the soil.' }]);
  expect(trials[0]).toMatchObject({
    contestant: 'ollama/fern',
    steps: 2,
    promptTokens: 80,
    cachedTokens: 60,
    outputTokens: 10,
    totalMs: 500,
  });
  expect(trials[0]?.trace).toMatchObject({
    tools: [{ function: { name: 'water', description: 'Waters one bed.' } }],
    steps: [
      {
        reply: { reasoning: 'It is dry.', calls: [{ name: 'water', arguments: '{"bed":"0"}' }] },
        results: [{ content: '2 litres' }],
      },
      { reply: { text: 'Watered.' } },
    ],
  });
});

test('an old log, with one score and a transcript, reads the same', async () => {
  const { events, attachments, scores, ...sample } = gardenSample(1, 'C');
  const old = { ...sample, score: scores.soil, transcript: { events, content: attachments } };
  const results = { scorer: { name: 'soil' }, metrics: { accuracy: { value: 1 } } };
  const { trials, logs } = await importer().bring(
    scratchFolder({ 'old.json': jsonLog(gardenHeader('a', {}, { results }), [old]) }),
  );
  expect(trials).toMatchObject([
    { outcome: 'pass', trace: { tools: [{ function: { description: 'Waters one bed.' } }] } },
  ]);
  expect(logs[0]?.metrics).toEqual([{ scorer: 'soil', name: 'accuracy', value: 1 }]);
});

test('folders name the models, repeats become runs, and importing again adds only what is new', async () => {
  const local = { model: 'openai/local' };
  const folder = scratchFolder({
    '1/oak-Q4-gpu-ctx8192/small/a.eval': oneSample('a', local),
    '2/oak-Q4-gpu-ctx8192/small/b.eval': oneSample('b', local),
    '2/warmup/w.eval': oneSample('w', local),
    'elm/logs/c.eval': oneSample('c', local),
    'elm/logs/hot.eval': oneSample('h', { ...local, model_generate_config: { temperature: 2 } }),
    'notes.txt': 'Water daily.',
  });
  const { store, bring } = importer();
  const first = await bring(folder);
  expect(first.places).toEqual(['elm 1', 'elm (2) 1', 'oak-Q4-gpu-ctx8192 1', 'oak-Q4-gpu-ctx8192 2']);
  expect(first.notes).toMatch(/notes\.txt[^]*warm-ups: w\.eval[^]*entered as "elm"/);
  expect((await bring(folder)).added).toBe(0);
  writeFileSync(join(folder, 'elm/d.eval'), oneSample('d', local));
  const later = await bring(folder, { ask: () => Promise.resolve('ash') });
  expect([later.added, later.places[0], listBakeoffs(store).length]).toEqual([1, 'ash 1', 1]);
});

test('a crashed log comes as far as it goes, and the rest once it has finished', async () => {
  const { status: _status, ...start } = gardenHeader('a');
  const samples = [gardenSample(1, 'C'), gardenSample(2, 'I')];
  const path = join(scratchFolder({ 'a.eval': evalLog(start, samples.slice(0, 1), '_journal/start.json') }), 'a.eval');
  const { bring } = importer();
  expect(await bring(path)).toMatchObject({ added: 1, notes: expect.stringContaining('did not finish') });
  writeFileSync(path, evalLog(gardenHeader('a'), samples));
  expect(await bring(path)).toMatchObject({
    added: 1,
    trials: { length: 2 },
    logs: [{ status: 'success', measured: 2 }],
  });
});

test.each([
  ['a.eval', evalLog, 'samples/2'],
  ['a.json', jsonLog, 'Water bed 3'],
])('%s, cut short, comes as far as it goes, and a whole copy adds the rest', async (name, write, cutAt) => {
  const samples = [1, 2, 3].map((id) => gardenSample(id, 'C'));
  const whole = Buffer.from(write(gardenHeader('a', { dataset: { sample_ids: [1, 2, 3] } }), samples));
  const folder = scratchFolder({ [name]: whole.subarray(0, whole.indexOf(cutAt) + 50) });
  const { bring } = importer();
  expect(await bring(folder)).toMatchObject({
    added: 2,
    notes: expect.stringContaining(`${name} is cut short, so it comes with the 2 samples that it has, and lacks 1.`),
  });
  writeFileSync(join(folder, `whole-${name}`), whole);
  expect(await bring(folder)).toMatchObject({ added: 1, logs: [{ status: 'success', measured: 3 }] });
});

test('a .json log may have its samples first', async () => {
  const folder = scratchFolder({ 'a.json': JSON.stringify({ samples: [gardenSample(1, 'C')], ...gardenHeader('a') }) });
  expect(await importer().bring(join(folder, 'a.json'))).toMatchObject({ added: 1, logs: [{ status: 'success' }] });
});

test('the scorer and its scale can be chosen', async () => {
  const scores = { soil: { value: 'I' }, bloom: { value: 10 } };
  const folder = scratchFolder({ 'a.eval': evalLog(gardenHeader('a'), [gardenSample(1, 0, { scores })]) });
  const { bring } = importer();
  await expect(bring(folder, { scorer: 'root' })).rejects.toThrow('no scorer "root". It has soil and bloom');
  await expect(bring(folder, { scorer: 'bloom' })).rejects.toThrow(/sample 1: bloom gave it 10.*--full-marks/);
  expect(await bring(folder, { scorer: 'bloom', fullMarks: 10 })).toMatchObject({
    trials: [{ outcome: 'pass' }],
    notes: expect.stringContaining('bloom decides a pass'),
  });
});

test.each([
  ['b.eval', oneSample('b').subarray(0, 100), /b\.eval .*cut short/],
  ['b.eval', evalLog(gardenHeader('b'), [gardenSample(1, 'C'), { id: 2, epoch: 0 }]), /b\.eval, sample 2.*epoch/],
  ['b.json', jsonLog(gardenHeader('b', {}, { version: 3 }), []), /b\.json .*newer/],
  ['b.json', jsonLog(gardenHeader('b'), [gardenSample(1, 'C')]).slice(0, 100), /b\.json .*cut short/],
])('a bad %s stops the whole import', async (name, content, message) => {
  const { store, bring } = importer();
  await expect(bring(scratchFolder({ 'a.eval': oneSample('a'), [name]: content }))).rejects.toThrow(message);
  expect(listBakeoffs(store)).toEqual([]);
});

test('a .json log is cut into the samples that JSON.parse finds', () => {
  const path = join(scratchFolder(), 'log.json');
  const text = fc.string({ unit: fc.constantFrom('"', '\\', '{', ']', ',', ':', 'é', 'NaN') });
  const samples = fc.array(fc.record({ text, value: fc.jsonValue({ maxDepth: 3 }) }));
  fc.assert(
    fc.property(samples, (written) => {
      writeFileSync(path, jsonLog(gardenHeader('a'), written));
      const read = [...readLog(path)].flatMap((part) => ('sample' in part ? [part.sample] : []));
      expect(JSON.stringify(read)).toBe(JSON.stringify(written));
    }),
  );
});

test('an exported log imports with the same outcomes, replies and costs', async () => {
  const samples = [gardenSample('a/../b', 'C'), gardenSample(2, 'I', { epoch: 2 }), gardenSample(3, undefined)];
  const { store, bring } = importer();
  const first = await bring(scratchFolder({ 'a.eval': evalLog(gardenHeader('a'), samples) }));
  const out = scratchFolder();
  await exportBakeoff(store, first.id, 'inspect', out);
  const again = await bring(out);
  const essence = ({ trials }: typeof first) =>
    trials.map((each) => [
      each.case,
      each.run,
      each.cause,
      each.promptTokens,
      each.trace?.tools,
      each.trace?.steps.map(({ reply }) => reply),
    ]);
  expect(again.id).not.toBe(first.id);
  expect(new Set(essence(again))).toEqual(new Set(essence(first)));
});

test.skipIf(!hasUpstream)("real logs agree with Inspect's own reader", async () => {
  const expected = JSON.parse(readFileSync(upstreamPath('inspect', 'expected.json'), 'utf8')) as Record<
    string,
    { model: string; metrics: Record<string, { accuracy: number }> }
  >;
  expect(Object.keys(expected)).not.toEqual([]);
  for (const [name, { model, ...figures }] of Object.entries(expected)) {
    const { store, bring } = importer();
    const {
      id,
      trials,
      logs: [log],
    } = await bring(upstreamPath('inspect', name));
    expect({
      status: log?.status,
      samples: trials.length,
      epochs: [...new Set(trials.map(({ run }) => run))].sort((a, b) => a - b),
      errors: trials.filter(({ outcome }) => outcome === 'unmeasured').length,
      tool_calls: sumBy(
        trials.flatMap(({ trace }) => trace?.steps ?? []),
        ({ reply }) => reply.calls.length,
      ),
      metrics: { [log?.scorer ?? '']: Object.fromEntries(log?.metrics.map((each) => [each.name, each.value]) ?? []) },
    }).toEqual(figures);
    expect(log?.contestant).toBe(model === 'openai/local' ? 'scripted' : model);
    const [standing] = readResults(store, readBakeoff(store, id)).contestants;
    expect(standing?.equalWeighted?.score).toBeCloseTo(Object.values(figures.metrics)[0]!.accuracy, 10);
  }
});
