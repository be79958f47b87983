import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isEqual, parseKeepingFloats, stringifyKeepingFloats, withPlainNumbers } from '#engine/scoring/python/values';
import { scoreTrial } from '#engine/scoring/score-trial';
import { checkSuite } from '#engine/suites/check-suite';
import { loadSuite, loadSuites } from '#engine/suites/load-suite';
import { replay } from '#engine/trial/replay';
import { suiteSchema, tasksOf } from '#shared/suite';
import { referenceOf, sourceOf } from '#shared/suite-reference';
import { scratchCli } from '#test/support/cli';
import { scratchFolder } from '#test/support/folders';
import { bfclData, haCase, haData, haSource, lampOn } from '#test/support/other-suites';
import { scriptedServer } from '#test/support/scripted-server';
import { ndjson } from '#test/support/upstream';

const CASES = 'clone/test_data/test_cases/small/light_test_cases.ndjson';

/** Judges one reply on a suite that has been through JSON, as a stored one has. */
async function judge(path: string, id: string, calls: [string, string][], finishReason = 'stop') {
  const { suite } = loadSuite(path, scratchFolder({ ...haData, ...bfclData }));
  const task = tasksOf(suiteSchema.parse(JSON.parse(JSON.stringify(suite)))).find((each) => each.id === id)!;
  const reply = { finishReason, calls: calls.map(([name, text]) => ({ id: name, name, arguments: text })) };
  return scoreTrial(task, await replay(task, [reply])).cause;
}

describe('ha-voice', () => {
  test('a clone is assembled, and its wording is read from its source', () => {
    const { suite } = loadSuite({ format: 'ha-voice', path: 'clone' }, scratchFolder({ ...haData, ...haSource }));
    expect(suite.cases.map(({ id }) => id)).toEqual(['lamp', 'hue', 'chat']);
    expect(suite.system).toBe(`Be brief.
Be "kind".

Things:
light.arc:
  names: Arc Lamp
  state: 'off'
  areas: Den
  attributes:
    watts: 8.0
    steps: 8
    modes: ['warm', "it's cold"]
    dims: True
    scene:

It is noon.`);
    const parameters = { properties: { name: { type: 'string', description: 'Which # one' } }, required: ['name'] };
    expect(suite).toMatchObject({ name: 'ha-voice-small', tools: [{ description: 'Power up.', parameters }] });
  });

  test('a BOM, CRLF and blank lines change nothing', () => {
    const files = { ...haData, ...haSource };
    const saved = Object.entries(files).map(
      ([name, text]) => [name, `\uFEFF${text}\n\n`.replaceAll('\n', '\r\n')] as const,
    );
    expect(loadSuite('clone', scratchFolder(Object.fromEntries(saved))).suite).toEqual(
      loadSuite('clone', scratchFolder(files)).suite,
    );
  });

  test('checking finds a dead alternative and an impossible key', async () => {
    const findings = await checkSuite(loadSuite('clone', scratchFolder(haData)));
    expect(findings.map(({ place, message }) => `${place.split('/').at(-1)} ${message}`)).toEqual([
      expect.stringMatching(/^cross_domain_test_cases.ndjson:3 HassTurnOn has no parameter "hue"/),
      expect.stringMatching(/^light_test_cases.ndjson:1 Alternative 1 cannot pass: .* response type allows no call/),
    ]);
  });

  test.each([
    ['{"name": " arc LAMP", "floor": 9}', null],
    ['{"name": "Arc Lamp"}""', null],
    ['Arc Lamp', null],
    ['{"name": ["Arc Lamp"]}', 'wrong-arguments'],
    ['', 'wrong-arguments'],
    ['{"name": "Arc', 'malformed-call'],
    [`{"name": ${'['.repeat(50_000)}1.0${']'.repeat(50_000)}}`, 'malformed-call'],
  ])('arguments %#', async (text, cause) => {
    expect(await judge('clone', 'lamp', [['HassTurnOn', text]])).toBe(cause);
  });

  test('a reply that reached the cap is judged as it stands', async () => {
    expect(await judge('clone', 'chat', [], 'length')).toBeNull();
    expect(await judge('clone', 'lamp', [['HassTurnOn', '{"name": "Arc Lamp"}']], 'length')).toBeNull();
    expect(await judge('clone', 'lamp', [], 'length')).toBe('output-cap');
  });

  test("a run asks once a case, says when it is not comparable, and rescores from the clone's files", async () => {
    const server = await scriptedServer(() => ({ calls: [lampOn] }));
    const suites = [{ format: 'ha-voice', path: 'clone', tier: 'small' }];
    const cli = scratchCli({ ...haData, 'b.yaml': { runs: 1, contestants: [{ name: 'm', url: server.url }], suites } });
    await cli.output('run', 'b.yaml');
    const asked = server.requests.filter(({ isPreflight }) => !isPreflight);
    expect(asked.map(({ body }) => [body.tool_choice, body.tools?.length])).toEqual(Array(3).fill(['auto', 32]));
    expect(await cli.output('report')).toContain("Not comparable with the benchmark's own results: ha-voice-small");

    const wrongLamp = haCase('lamp', 'action_done', [{ ...lampOn, arguments: { name: 'Other' } }]);
    const outcome = async () => (await cli.trials()).find((trial) => trial.case === 'lamp')?.outcome;
    expect(await outcome()).toBe('pass');
    writeFileSync(join(cli.folder, CASES), ndjson(wrongLamp) + haData[CASES]);
    await cli.output('rescore');
    expect(await outcome()).toBe('fail');
  });
});

describe('bfcl', () => {
  test.each([
    ['"cups": 2', null],
    ['"cups": 2, "minutes": 4, "blend": "earl-grey", "extras": {"milk": "OAT"}', null],
    ['"cups": 2.0', 'wrong-arguments'],
    ['"cups": "2"', 'wrong-arguments'],
    ['"cups": 2, "lemon": true', 'wrong-arguments'],
    ['"cups": 2, "extras": {"sugar": 0}', 'wrong-arguments'],
    ['"cups": 2, "heats": [80, 90]', 'wrong-arguments'],
    ['"cups": 2, "heats": [90.0, 80.0]', 'wrong-arguments'],
    ['"cups": ', 'malformed-call'],
  ])('%s', async (fields, cause) => {
    expect(
      await judge('bfcl/BFCL_v4_simple_python.json', 'tea', [['tea_brew', `{"heats": [80.0, 90.0], ${fields}}`]]),
    ).toBe(cause);
  });

  test.each([
    [[], null, 'no-call'],
    [['{}'], 'unwanted-call', null],
    [['{}', '{'], null, 'malformed-call'],
  ])('irrelevance and relevance, given %j', async (texts, ...causes) => {
    const calls = texts.map((text): [string, string] => ['tea_brew', text]);
    expect([
      await judge('bfcl/BFCL_v4_irrelevance.json', 'none', calls),
      await judge('bfcl/BFCL_v4_live_relevance.json', 'any', calls),
    ]).toEqual(causes);
  });

  test('a data folder stands for the categories that can be run, and they are sound', async () => {
    const suites = loadSuites('bfcl', scratchFolder(bfclData));
    expect(suites.map(({ suite }) => suite.name)).toEqual([
      'bfcl-irrelevance',
      'bfcl-live-relevance',
      'bfcl-simple-python',
    ]);
    for (const loaded of suites) expect(await checkSuite(loaded)).toEqual([]);
  });
});

test.each([
  ['bfcl:bfcl/BFCL_v4_multi_turn_base.json', {}, /"multi_turn_base" category/],
  ['bfcl:bfcl/possible_answer/BFCL_v4_simple_python.json', {}, /holds answers/],
  ['bfcl:BFCL_v4_parallel.json', { 'BFCL_v4_parallel.json': '' }, /no .*possible_answer/],
  ['ha-voice:clone?tier=large', {}, /no large tier. It has small/],
  ['ha-voice:nowhere', {}, /There is no .*nowhere/],
  ['ha-voice:clone', { [CASES]: '\n{"id": "x"}' }, /light_test_cases.ndjson:2: utterance: Missing/],
  ['ha-voice:clone?wording=log.json', { 'log.json': '{"eval": {}, "samples": []}' }, /holds no request/],
  [
    'ha-voice:clone',
    { ...haSource, 'clone/src/ha_voice_bench/tools.py': '\nALL_TOOLS = [1 + 2]' },
    /line 2 is more than plain data/,
  ],
  ['ha-voice:clone', { ...haSource, 'clone/src/ha_voice_bench/tools.py': 'ALL_TOOLS = [ALL_TOOLS]' }, /too intricate/],
])('%s is refused with its cause (%#)', (source, files, message) => {
  expect(() => loadSuite(source, scratchFolder({ ...haData, ...bfclData, ...files }))).toThrow(message);
});

test('any reference survives being written as a source', () => {
  const path = fc
    .string({ unit: fc.constantFrom(...'a/?&=%+:\\ é25F'.split('')), minLength: 1 })
    .map((text) => `/${text}.`);
  fc.assert(
    fc.property(path, path, (first, wording) => {
      const reference = { format: 'ha-voice', path: first, tier: 'large', wording } as const;
      expect(referenceOf(sourceOf(reference))).toEqual(reference);
    }),
  );
});

test('keeping floats changes no value', () => {
  const number = fc.oneof(
    fc.integer().map(String),
    fc.integer().map((whole) => `${whole}.0`),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
  );
  fc.assert(
    fc.property(fc.array(number), (numbers) => {
      const text = `[${numbers.join()}]`;
      const kept = parseKeepingFloats(text);
      expect(isEqual(withPlainNumbers(kept), JSON.parse(text))).toBe(true);
      expect(parseKeepingFloats(stringifyKeepingFloats(kept))).toEqual(kept);
    }),
  );
});
