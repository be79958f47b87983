import { describe, expect, test } from 'vitest';
import { requestAt, requestBody } from '#shared/trace';
import { lightsSuite, setLight, switchLight } from '#test/support/lights';
import { only, scratchEngine } from '#test/support/runs';
import {
  type Answer,
  type ChatBody,
  errorAnswer,
  llamaProps,
  type Script,
  scriptedServer,
} from '#test/support/scripted-server';

const JINJA = errorAnswer(500, 'Jinja Exception: Roles must alternate.');
const ROOM_0 = { calls: [{ name: 'set_light', arguments: { room: 'room 0' } }] };
const TOO_LONG = errorAnswer(400, 'request (5000 tokens) exceeds the available context size (4096 tokens)');
const template = (body: ChatBody) => JSON.stringify([body.messages, body.tools]);

async function runAgainst(script: Script, file = {}, suite: object = lightsSuite(1)) {
  const server = await scriptedServer(script, { props: llamaProps({ context: 4096 }), template });
  return { ...(await scratchEngine().run({ ...only(server.url), ...file }, suite)), ...server };
}

test.each<[string, string | null, number, Answer]>([
  ['pass', null, 1, { calls: [{ name: 'set_light', arguments: { room: 'Room 0' } }] }],
  ['fail', 'malformed-call', 1, errorAnswer(500, 'Failed to parse input at pos 3: <tool_call>{')],
  ['fail', 'malformed-call', 1, { calls: [{ name: 'set_light', arguments: '{room' }] }],
  ['fail', 'output-cap', 1, { calls: [{ name: 'set_light', arguments: '{"ro' }], finish: 'length' }],
  ['fail', 'output-cap', 1, { reasoning: 'Hmm', finish: 'length', tokens: { prompt: 0, output: 0 } }],
  ['fail', 'runaway', 1, 'On and on. '.repeat(500)],
  ['fail', 'no-call', 1, ''],
  ['unmeasured', 'context-exceeded', 1, TOO_LONG],
  ['unmeasured', 'context-exceeded', 1, errorAnswer(400, 'Requested tokens (5000) exceed context window of 4096')],
  ['unmeasured', 'context-exceeded', 1, errorAnswer(400, 'The prompt is greater than the context length.')],
  ['unmeasured', 'context-exceeded', 1, errorAnswer(422, '`inputs` tokens + `max_new_tokens` must be <= 4096')],
  ['unmeasured', 'context-exceeded', 1, { text: 'So', finish: 'length', tokens: { prompt: 4000, output: 96 } }],
  ['unmeasured', 'template-rejected', 1, JINJA],
  ['unmeasured', 'server-error', 3, errorAnswer(500, 'Compute error.')],
  ['unmeasured', 'server-error', 3, (response) => response.destroy()],
])('%s with the cause %s after %i requests', async (outcome, cause, requests, answer) => {
  const run = await runAgainst(() => answer);
  expect(run.trials).toMatchObject([{ outcome, cause }]);
  expect(run.requests).toHaveLength(requests);
});

test.each([{ status: 400, body: '' }, { status: 502 }, errorAnswer(429, 'Slow down')])(
  '%j is retried with the same request, and the trace says so',
  async (fault) => {
    const answers = [fault];
    const { trials, requests } = await runAgainst((asked) => answers.pop() ?? switchLight(asked));
    expect(trials).toMatchObject([{ outcome: 'pass', trace: { steps: [{ retries: [{}] }] } }]);
    expect(requests.map(({ body }) => body)).toEqual(Array(2).fill(requestBody(requestAt(trials[0]!.trace!, 0))));
  },
);

describe('a model that only looks', () => {
  const suite = { ...lightsSuite(1), tools: [setLight, { name: 'look', lookup: true }] };
  const look = { calls: [{ name: 'look' }] };
  test('fails when it fills its context', async () => {
    const { trials } = await runAgainst(({ turn }) => (turn < 2 ? look : TOO_LONG), {}, suite);
    expect(trials).toMatchObject([{ outcome: 'fail', cause: 'context-filled', steps: 3 }]);
  });
  test('fails after 50 steps', async () => {
    expect((await runAgainst(() => look, {}, suite)).trials).toMatchObject([
      { outcome: 'fail', cause: 'step-limit', steps: 50 },
    ]);
  });
});

test("sampling is the server's, under the bakeoff's, under the contestant's", async () => {
  const { url, requests } = await scriptedServer(switchLight, { props: llamaProps(), template });
  await scratchEngine().run({ sampling: { temperature: 0.5, top_p: 0.9 }, ...only(url, { sampling: { top_p: 0.7 } }) });
  expect(requests[0]?.body).toMatchObject({ top_k: 40, temperature: 0.5, top_p: 0.7, max_tokens: 8192 });
});

test('a server that reports no sampling is sent none', async () => {
  const { url, requests } = await scriptedServer(switchLight);
  await scratchEngine().run(only(url));
  expect(Object.keys(requests.at(-1)!.body).sort().join(' ')).toBe(
    'max_tokens messages model seed stream stream_options tools',
  );
});

test('cases that share a prefix run together, and each repeat follows with its own seed', async () => {
  const suite = lightsSuite(3);
  const cases = suite.cases.with(1, Object.assign({ system: 'Another prefix.' }, suite.cases[1]));
  const { requests } = await runAgainst(switchLight, { runs: 2 }, { ...suite, cases });
  expect(requests.map(({ prompt }) => prompt.at(-1)).join('')).toBe('002211');
  expect(new Set(requests.map(({ body }) => body.seed)).size).toBe(6);
});

test('a time limit fails a trial only once it has had the server to itself', async () => {
  const script: Script = (asked) =>
    asked.inFlight > 1 || asked.prompt.endsWith('0') ? () => undefined : switchLight(asked);
  const { trials } = await runAgainst(script, { concurrency: 2, limits: { seconds: 1 } }, lightsSuite(2));
  expect(trials).toMatchObject([{ outcome: 'fail', cause: 'time-limit', concurrency: 1 }, { outcome: 'pass' }]);
});

describe('preflight', () => {
  test.each<[string, Answer, Parameters<typeof scriptedServer>[1]]>([
    ['key-refused', errorAnswer(401, 'Invalid API Key'), {}],
    ['template-rejected', JINJA, {}],
    ['template-rejected', JINJA, { template: () => JINJA }],
    ['tools-dropped', 'Hello', { template: ({ messages }) => JSON.stringify(messages) }],
    ['tools-dropped', errorAnswer(400, 'gemma does not support tools'), {}],
  ])('stops a contestant for %s within two replies, and the next still runs', async (cause, answer, options) => {
    const [bad, good] = [await scriptedServer(() => answer, options), await scriptedServer(switchLight)];
    const contestants = [
      { name: 'bad', url: bad.url },
      { name: 'good', url: good.url },
    ];
    const run = await scratchEngine().run({ contestants }, lightsSuite(5));
    expect(run.contestants).toMatchObject([{ problem: { cause }, failed: 0, unmeasured: 5 }, { passed: 5 }]);
    expect(bad.requests.length).toBeLessThanOrEqual(2);
    expect(good.requests.length).toBeLessThanOrEqual(5 + 2);
  });

  test('stops a contestant whose server is down', async () => {
    const { url, close } = await scriptedServer(switchLight);
    close();
    expect((await scratchEngine().run(only(url))).causes).toEqual(['server-unreachable', 'server-unreachable']);
  });

  test.each<[string, Answer]>([
    ['a reply without a call', 'No.'],
    ['an overflow', TOO_LONG],
    ['a rejection', JINJA],
    ['a server error', errorAnswer(500, 'Compute error.')],
  ])('lets the others run when one case gets %s', async (_, answer) => {
    const { url } = await scriptedServer((asked) => (asked.prompt.endsWith('0') ? answer : switchLight(asked)));
    expect((await scratchEngine().run(only(url), lightsSuite(3))).contestants).toMatchObject([
      { problem: null, passed: 2 },
    ]);
  });

  test('notices a reasoning switch that was ignored', async () => {
    const { url, requests } = await scriptedServer((asked) => ({ reasoning: 'Hmm', ...switchLight(asked) }));
    const { contestants } = await scratchEngine().run(only(url, { reasoning: 'off' }));
    expect(requests[0]?.body.chat_template_kwargs).toEqual({ enable_thinking: false });
    expect(contestants[0]?.notices).toEqual([expect.stringContaining('did not take effect')]);
  });
});

test.each([
  [4000, 96, 'context-exceeded'],
  [4000, 500, 'output-cap'],
  [1024, 8192, 'output-cap'],
])('where no context is reported, a reply cut after %i and %i tokens is %s', async (prompt, output, cause) => {
  const server = await scriptedServer(() => ({ text: 'So', finish: 'length', tokens: { prompt, output } }));
  expect((await scratchEngine().run(only(server.url))).causes).toEqual([cause, cause]);
});

test.each<[string, Answer, string | null, number]>([
  ['However, you requested 8292 tokens (100 in the messages, 8192 in the completion).', ROOM_0, null, 2],
  ['Your request has 100 input tokens.', { text: 'So', finish: 'length' }, 'context-exceeded', 2],
  [
    'However, you requested 14192 tokens (6000 in the messages, 8192 in the completion).',
    ROOM_0,
    'context-exceeded',
    1,
  ],
])('a server that wants room for the whole cap, and says %j', async (said, answer, cause, requests) => {
  const refusal = errorAnswer(400, `This model's maximum context length is 5000 tokens. ${said}`);
  const server = await scriptedServer(({ body }) => (body.max_tokens === 8192 ? refusal : answer));
  const { causes, trials } = await scratchEngine().run(only(server.url), lightsSuite(1));
  const asked = server.requests.filter(({ isPreflight }) => !isPreflight);
  expect([causes, asked.length]).toEqual([[cause], requests]);
  expect(requestBody(requestAt(trials[0]!.trace!, 0))).toEqual(asked.at(-1)?.body);
});
