import {
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gguf } from '@huggingface/gguf';
import fc from 'fast-check';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { InputError } from '#engine/errors';
import { readGgufHeader } from '#engine/models/gguf-header';
import { readModel } from '#engine/models/read-model';
import { dataFolder, shippedPath } from '#engine/paths';
import { modelInfoSchema } from '#shared/model';
import { scratchFolder } from '#test/support/folders';
import { ggufHeader, modelMetadata, writeGguf, writeSplitGguf, type GgufMetadata } from '#test/support/gguf';

const TINY = shippedPath('fixtures/models/tiny.gguf');
let folder: string;
let path: string;
beforeEach(() => {
  vi.stubEnv('BAKEOFF_HOME', scratchFolder());
  folder = scratchFolder();
  path = join(folder, 'model.gguf');
});
const readWith = (metadata: GgufMetadata) => readModel(writeGguf(path, { ...modelMetadata(), ...metadata }));

describe('a sound model', () => {
  test('is described from its header', async () => {
    expect(await readModel(TINY)).toMatchObject({
      name: 'tiny',
      architecture: 'llama',
      quantisation: 'F16',
      bytes: statSync(TINY).size,
      trainedContext: 4096,
      toolSupport: true,
      vocabularySize: 284,
      cache: { kind: 'dense', attention: [{ layers: 2, keyWidth: 64, valueWidth: 64, window: null }] },
      problem: null,
    });
  });

  test.each([
    ['{%- if tools %}{{ tools | tojson }}{% endif %}', true],
    ['{{ "}" ~ tools }}', true],
    ["You have no tools. {{ 'Never use tools.' }}{# tools #}{{ messages }}", false],
    [undefined, null],
  ])('with the template %s has tool support: %s', async (template, expected) => {
    expect((await readWith({ 'tokenizer.chat_template': template })).toolSupport).toBe(expected);
  });

  test('gives the name of a licence filed under "other"', async () => {
    expect((await readWith({ 'general.license': 'other', 'general.license.name': 'own' })).licence).toBe('own');
  });

  test('in several files is one model, whichever part is named', async () => {
    const parts = writeSplitGguf(join(folder, 'big'), 3);
    const bytes = parts.reduce((sum, part) => sum + statSync(part).size, 0);
    expect(await readModel(parts[1]!)).toMatchObject({ path: parts[0], parts, name: 'big', bytes, problem: null });
  });
});

describe('problems', () => {
  test('a path that is no file is bad input', async () => {
    await expect(readModel(path)).rejects.toThrow(InputError);
    await expect(readModel(folder)).rejects.toThrow('is not a file');
  });

  test('a saved web page is not GGUF', async () => {
    writeFileSync(path, '<!doctype html>');
    expect((await readModel(path)).problem?.kind).toBe('not-gguf');
  });

  test('a missing, short or renamed part is named', async () => {
    const [first = '', second = ''] = writeSplitGguf(join(folder, 'big'), 2);
    truncateSync(second, 500);
    expect((await readModel(first)).problem?.message).toContain(`${second} is truncated`);
    rmSync(second);
    expect((await readModel(first)).problem?.message).toContain(`${second} is missing`);
    renameSync(first, path);
    expect((await readModel(path)).problem?.message).toContain('is one of 2 parts');
  });

  test('a real file cut anywhere is truncated', () => {
    const whole = readFileSync(TINY);
    fc.assert(
      fc.property(fc.oneof(fc.nat(12_000), fc.nat(whole.length - 1), fc.constant(whole.length - 1)), (length) => {
        writeFileSync(path, whole.subarray(0, length));
        expect(readGgufHeader(path).fault?.kind).toBe('truncated');
      }),
    );
  });

  test('a damaged header is described or refused, and never throws', async () => {
    const sound = ggufHeader(
      { ...modelMetadata('llama', { 'attention.head_count_kv': [2, 0] }), words: ['a', 'b'] },
      0,
    );
    let round = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { maxLength: 4 }), async (edits) => {
        const damaged = Buffer.from(sound);
        for (const [offset, byte] of edits) damaged[offset] = byte;
        const file = join(folder, `${round++}.gguf`);
        writeFileSync(file, damaged);
        expect(modelInfoSchema.parse(await readModel(file)).problem?.kind).not.toBe('unreadable');
      }),
      { numRuns: 400 },
    );
  });
});

describe('the header reader', () => {
  test('agrees with @huggingface/gguf on any metadata', async () => {
    const number = fc.oneof(fc.nat(), fc.double({ noNaN: true, noDefaultInfinity: true, min: 1 }));
    const value = fc.oneof(fc.string({ unit: 'grapheme' }), number, fc.array(number));
    await fc.assert(
      fc.asyncProperty(fc.dictionary(fc.stringMatching(/^x\.[a-z.]+$/), value), async (metadata) => {
        writeGguf(path, metadata);
        const theirs = await gguf(path, { allowLocalFile: true });
        const { version: _version, tensor_count: _tensors, kv_count: _keys, ...expected } = theirs.metadata;
        expect(readGgufHeader(path)).toEqual({ metadata: expected, fault: null });
      }),
    );
  });

  test('finds what follows a vocabulary, wherever its strings meet the edge of a read', () => {
    fc.assert(
      fc.property(fc.array(fc.oneof(fc.nat(20), fc.nat(600_000)), { minLength: 1 }), fc.nat(30_000), (sizes, short) => {
        const tokens = [...Array<string>(short).fill('ab'), ...sizes.map((size) => 'x'.repeat(size))];
        const after = tokens.at(-1)!;
        writeGguf(path, { tokens, after });
        expect(readGgufHeader(path)).toEqual({ metadata: { tokens: tokens.length, after }, fault: null });
      }),
      { numRuns: 25 },
    );
  });
});

describe('the header cache', () => {
  test('answers until the size or time changes', async () => {
    const nameAt = async (architecture: string, seconds: number) => {
      utimesSync(writeGguf(path, modelMetadata(architecture)), seconds, seconds);
      return (await readModel(path)).architecture;
    };
    expect([await nameAt('one', 1), await nameAt('two', 1), await nameAt('two', 2)]).toEqual(['one', 'one', 'two']);
  });

  test('is rebuilt when damaged, and done without when it cannot be written', async () => {
    const expected = await readModel(TINY);
    const cache = join(dataFolder(), 'cache', 'gguf-headers');
    writeFileSync(join(cache, readdirSync(cache)[0]!), '{"meta');
    expect(await readModel(TINY)).toEqual(expected);
    vi.stubEnv('BAKEOFF_HOME', writeGguf(path));
    expect(await readModel(TINY)).toEqual(expected);
  });
});
