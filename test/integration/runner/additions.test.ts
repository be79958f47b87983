import { expect, test } from 'vitest';
import { InputError } from '#engine/errors';
import { lightsSuite, switchLight } from '#test/support/lights';
import { only, planFor, scratchEngine } from '#test/support/runs';
import { errorAnswer, llamaProps, scriptedServer } from '#test/support/scripted-server';

async function finishedBakeoff(limit?: number) {
  const options = { props: llamaProps() };
  const { url, requests } = await scriptedServer(switchLight, options);
  const engine = scratchEngine();
  const first = await engine.finish({ plan: planFor(only(url), lightsSuite(4)), limit });
  requests.length = 0;
  const add = (file = {}, suite: object = lightsSuite(4), files = {}) =>
    engine.finish({ plan: planFor({ ...only(url), ...file }, suite, files), into: first.id });
  return { url, options, engine, first, add, asked: () => requests.filter(({ isPreflight }) => !isPreflight).length };
}

test('adding to a bakeoff runs only what is new', async () => {
  const { url, first, add, asked } = await finishedBakeoff();
  await add();
  expect(asked()).toBe(0);
  await add({ runs: 2 });
  expect(asked()).toBe(4);
  await add({ contestants: [{ name: 'late', url }] });
  expect(asked()).toBe(4 + 8);
  const { trials } = await add({ suites: ['./suite.yaml', './fans.yaml'] }, lightsSuite(5), {
    'fans.yaml': lightsSuite(1, 'fans'),
  });
  expect([asked(), trials.length]).toEqual([4 + 8 + 8, 24]);
  expect(trials.map(({ id }) => id)).toEqual(expect.arrayContaining(first.trials.map(({ id }) => id)));
});

test('a limit takes an even sample, and the rest can follow', async () => {
  const { first, add, asked } = await finishedBakeoff(2);
  expect(first.trials.map((trial) => trial.case)).toEqual(['room-0', 'room-2']);
  expect([(await add()).trials.length, asked()]).toEqual([4, 2]);
});

const changedCase = {
  ...lightsSuite(4),
  cases: lightsSuite(4).cases.map((each) => ({ ...each, expect: { calls: [] } })),
};
test.each<[RegExp, object, object, object?]>([
  [/temperature/, { sampling: { temperature: 0.1 } }, {}],
  [/temperature was 0.8 and is now 0.2/, {}, { temperature: 0.2 }],
  [/other\.gguf/, {}, { model: 'other.gguf' }],
  [/context/, {}, { context: 512 }],
  [/"lights" has changed/, {}, {}, changedCase],
  [/"lights" has changed/, {}, {}, { ...lightsSuite(4), system: 'Be brief.' }],
])('a change is refused with %s, and nothing is added', async (message, file, props, suite) => {
  const { options, engine, first, add, asked } = await finishedBakeoff();
  options.props = llamaProps(props);
  const attempt = add({ runs: 2, ...file }, suite);
  await expect(attempt).rejects.toThrow(InputError);
  await expect(attempt).rejects.toThrow(message);
  expect([(await engine.finish({ resume: first.id })).settings.runs, asked()]).toEqual([1, 0]);
});

test('resume reads the identity again, in which slots play no part', async () => {
  const { options, engine, first } = await finishedBakeoff();
  options.props = llamaProps({ slots: 8 });
  expect((await engine.finish({ resume: first.id, moreRuns: 1 })).trials).toHaveLength(8);
  options.props = llamaProps({ model: 'other.gguf' });
  await expect(engine.finish({ resume: first.id, moreRuns: 1 })).rejects.toThrow('identity');
});

test('an endpoint that has come to answer as another model is refused before any trial', async () => {
  let model = 'first';
  const { url } = await scriptedServer(() => ({ text: 'No.', model }));
  const engine = scratchEngine();
  const { id } = await engine.run(only(url));
  model = 'second';
  await expect(engine.finish({ resume: id, moreRuns: 1 })).rejects.toThrow('was "first" and is now "second"');
  model = 'first';
  const { trials } = await engine.finish({ resume: id });
  expect(trials.map(({ run }) => run).sort((a, b) => a - b)).toEqual([1, 1, 2, 2]);
});

test('resume tries again what the server spoilt, and never what the model failed', async () => {
  let isMended = false;
  const { url } = await scriptedServer((asked) =>
    isMended ? switchLight(asked) : asked.prompt.endsWith('0') ? 'No.' : errorAnswer(500, 'Compute error.'),
  );
  const engine = scratchEngine();
  const { id, causes } = await engine.run(only(url));
  expect(causes).toEqual(['no-call', 'server-error']);
  isMended = true;
  expect(await engine.finish({ resume: id })).toMatchObject({
    causes: ['no-call', null],
    contestants: [{ passed: 1, failed: 1, unmeasured: 0 }],
  });
});
