import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import AdmZip from 'adm-zip';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLog } from '#engine/exchange/inspect/read-log';
import { modelEvents } from '#engine/exchange/inspect/sample-parts';
import { scratchFolder } from '#test/support/folders';

const partsOf = (log: string | Uint8Array) => [...readLog(join(scratchFolder({ log }), 'log'))];
const samplesOf = (log: string | Uint8Array) => partsOf(log).flatMap((part) => ('sample' in part ? [part.sample] : []));

function archive(members: Record<string, object>) {
  const zip = new AdmZip();
  for (const [name, value] of Object.entries(members)) zip.addFile(name, Buffer.from(JSON.stringify(value)));
  return zip.toBuffer();
}

test('a JSON log gives the same samples wherever its chunks end', () => {
  const samples = fc.array(
    fc.record({ value: fc.jsonValue(), text: fc.string({ unit: fc.constantFrom(...'"\\,]}é'.split('')) }) }),
  );
  fc.assert(
    fc.property(samples, fc.nat(200), (written, shift) => {
      const text = JSON.stringify({ eval: { padding: 'x'.repeat(2 ** 20 - shift) }, samples: written, reductions: [] });
      expect(samplesOf(text)).toEqual((JSON.parse(text) as { samples: unknown }).samples);
    }),
    { numRuns: 25 },
  );
});

test('bare NaN is read as null, after a BOM too', () => {
  expect(samplesOf('\uFEFF{"eval": {}, "samples": [{"a": NaN, "b": "NaN", "c": -Infinity}]}')).toEqual([
    { a: null, b: 'NaN', c: null },
  ]);
});

test('an archive from a crashed run is read with its pools and attachments put back', () => {
  const sample = {
    attachments: { ab12: 'A long text' },
    events_data: { messages: [{ content: 'unused' }, { content: 'attachment://ab12' }] },
    events: [{ event: 'info' }, { event: 'model', input: [], input_refs: [[1, 2]] }],
  };
  const log = archive({ '_journal/start.json': { eval: {} }, 'samples/1_epoch_1.json': sample });
  expect(partsOf(log)[0]).toMatchObject({ header: { status: 'started' } });
  expect([...modelEvents(samplesOf(log)[0]!)]).toMatchObject([{ input: [{ content: 'A long text' }] }]);
});

test('a log that is cut anywhere gives every sample before the cut, and says that it is cut', () => {
  const samples = ['a', 'b', 'c'].map((id) => ({ id, text: `"${id}\\`.repeat(9) }));
  const header = { status: 'success', eval: {} };
  const zip = archive({
    '_journal/start.json': header,
    ...Object.fromEntries(samples.map((each) => [`samples/${each.id}.json`, each])),
  });
  const json = Buffer.from(JSON.stringify({ ...header, samples, reductions: [] }));
  const after = (log: Buffer, ...marks: string[]) => marks.map((mark) => log.indexOf(mark) + mark.length);
  const zipEnds = [...samples.map(({ id }) => zip.indexOf(`samples/${id}`) - 30), zip.indexOf('PK\x01\x02')];
  const jsonEnds = after(json, '"eval":{},', ...samples.map((each, at) => JSON.stringify(each) + ',,]'[at]));
  const path = join(scratchFolder(), 'log');
  for (const [log, [headerEnd, ...ends]] of [
    [zip, zipEnds],
    [json, jsonEnds],
  ] as const) {
    for (let length = headerEnd!; length < log.length; length++) {
      writeFileSync(path, log.subarray(0, length));
      const whole = samples.filter((_sample, at) => ends[at]! <= length);
      expect([...readLog(path)]).toMatchObject([{ header }, ...whole.map((sample) => ({ sample })), { isCut: true }]);
    }
  }
  expect(samplesOf(Buffer.from(zip).fill(0, zipEnds[2]! - 3))).toEqual(samples.slice(0, 1));
});

test('damaged and oversized logs are refused by cause', () => {
  const log = archive({ 'header.json': { eval: {} } });
  expect(() => partsOf(log.subarray(0, 40))).toThrow('cut short');
  expect(() => partsOf('{"eval": {}, "samples": [{')).toThrow('cut short');
  expect(() => partsOf('')).toThrow('it is empty');
  expect(() => partsOf(`{"eval": ${'['.repeat(2 ** 20)}${']'.repeat(2 ** 20)}}`)).toThrow('"eval" is nested over 200');
  log.writeUInt32LE(2 ** 30, log.lastIndexOf('PK\x01\x02') + 24);
  expect(() => partsOf(log)).toThrow('over the limit of 256 MiB');
});
