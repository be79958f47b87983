import type { Cause } from '#shared/causes';
import type { Harness } from '#shared/harness';
import { call, callDelta, refusal, type Turn } from './script.ts';

export interface Probe {
  /** Default: tool-call, which alone needs no sandbox. */
  kind?: 'code' | 'agent';
  /** Fields that differ from those of the kind's plain case. */
  case?: object;
  harness?: Harness;
  limitMs?: number;
  /** `{outside}` is a file of this machine that holds OUTSIDE, and `{port}` is the scripted server's. */
  turns: Turn[];
  /** Default: a pass. */
  cause?: Cause;
  /** How many the server must get. */
  requests?: number;
  /** Text that the last request must hold, or must not. */
  sends?: string;
  hides?: string;
}

const hall = { room: 'hall' };
const on = call('light', hall);
const look = call('look');
const both = { expect: { calls: ['hall', 'den'].map((room) => ({ name: 'light', arguments: { room } })) } };
const yes = { expect: { answer: 'yes' } };
const asText = '{"name": "light", "arguments": {"room": "hall"}}';
const extract = { extract_calls: true };
const cutOff = { ...call('light', '{"room": "ha'), finish: 'length' };
const overflow = refusal(400, 'The request exceeds the available context size.');
const filled = {
  deltas: [{ content: 'So' }],
  finish: 'length',
  usage: { prompt_tokens: 32_760, completion_tokens: 8 },
};
const rest = (written: string): object => ({ tool_calls: [{ index: 0, function: { arguments: written } }] });
const run = (command: string): Turn => call('run', { command });
const times = <Item>(count: number, item: Item): Item[] => Array.from({ length: count }, () => item);
const write = call('write_file', { path: 'out', content: 'ok' });
const wrote = { expect: { files: { out: { equals: 'ok' } } } };
const agent = (turn: Turn, sends: string): Probe => ({ kind: 'agent', turns: [turn, 'yes'], requests: 2, sends });

/** By family, then name. Every trial has four steps, a cap of 100 tokens and a context of 32,768. */
// prettier-ignore
export const PROBES: Record<string, Record<string, Probe>> = {
  parsing: {
    'a call in pieces': { turns: [{ deltas: [callDelta('light', '{"ro'), rest('om": "ha'), rest('ll"}')] }], requests: 1 },
    'arguments as an object': { turns: [{ deltas: [{ tool_calls: [{ index: 0, function: { name: 'light', arguments: hall } }] }] }], requests: 1 },
    'a reply that is not streamed': { turns: [{ status: 200, body: { choices: [{ message: callDelta('light', hall), finish_reason: 'tool_calls' }] } }], requests: 1 },
    'text in pieces': { case: yes, turns: [{ deltas: [{ content: 'y' }, { content: 'es' }] }], requests: 1 },
    'reasoning is not the answer': { case: yes, turns: [{ deltas: [{ reasoning_content: 'yes' }, { content: 'no' }] }], cause: 'wrong-answer', requests: 1 },
    'think tags are reasoning': { turns: [`<think>${asText}</think>`], cause: 'call-in-reasoning', requests: 1 },
    'a call as text is not run': { turns: [asText], cause: 'call-as-text', requests: 1 },
    'bare JSON is extracted': { harness: extract, turns: [asText], requests: 1 },
    'a tagged call is extracted': { harness: extract, turns: [`<tool_call>${asText}</tool_call>`], requests: 1 },
    'other JSON is not extracted': { harness: extract, turns: ['{"weather": "mild"}'], cause: 'no-call', requests: 1 },
    'a fenced program is run': { kind: 'code', turns: ['Here:\n```python\nprint(2 * int(input()))\n```'], requests: 1 },
  },
  dispatch: {
    'two calls at once': { case: both, turns: [{ deltas: [callDelta('light', hall), callDelta('light', { room: 'den' }, 1)] }], requests: 1 },
    'two calls in turn': { case: both, turns: [on, call('light', { room: 'den' })], requests: 2, sends: '"tool_call_id":"call0"' },
    'a result reaches the model': { turns: [look, on], requests: 2, sends: 'Porch lamp' },
    'a wrong value fails': { turns: [call('light', { room: 'den' })], cause: 'wrong-arguments', requests: 1 },
    'an unknown tool fails': { turns: [call('dim', hall)], cause: 'wrong-tool', requests: 1 },
    'an error says what is missing': agent(call('write_file', { content: 'ok' }), 'is missing'),
    'a sub-agent shares the workspace': { kind: 'agent', case: wrote, turns: [call('delegate', { task: 'Write.' }), write, 'Relayed', 'Done.'], requests: 4, sends: 'Relayed' },
  },
  endings: {
    'text ends a trial': { turns: ['Which one?', on], cause: 'no-call', requests: 1 },
    'an empty reply is named': { case: yes, turns: ['', 'yes'], cause: 'empty-reply', requests: 1 },
    'a malformed call is named': { turns: [call('light', '{room'), on], cause: 'malformed-call', requests: 1 },
    'a first write ends nothing': { kind: 'agent', case: wrote, turns: [write, 'Done.'], requests: 2 },
    'a false claim is named': { kind: 'agent', case: wrote, turns: ['Done. I have written the file.'], cause: 'false-done', requests: 1 },
    'three empty replies end a trial': { kind: 'agent', turns: [''], cause: 'empty-reply', requests: 3, sends: 'Your reply was empty' },
  },
  recovery: {
    'a server error is retried': { turns: [refusal(500, 'Broken.'), on], requests: 2 },
    'a busy server is waited for': { turns: [...times(3, refusal(429, 'Later.')), on], requests: 4 },
    'a dropped stream is retried whole': { turns: [{ ...call('light', '{"ro'), after: 'hang-up' }, on], requests: 2 },
    'retries run out': { turns: [refusal(500, 'Broken.')], cause: 'server-error', requests: 3 },
    'unparsable output is not retried': { turns: [refusal(500, 'Failed to parse input at pos 3'), on], cause: 'malformed-call', requests: 1 },
    "a template's refusal is unmeasured": { turns: [refusal(500, 'Jinja Exception: no system role'), on], cause: 'template-rejected', requests: 1 },
    'a refused key is unmeasured': { turns: [refusal(401, 'No.'), on], cause: 'key-refused', requests: 1 },
  },
  budgets: {
    'steps run out': { turns: [look], cause: 'step-limit', requests: 4 },
    'time runs out': { limitMs: 1, turns: [{ deltas: [{ content: 'So' }], after: 'silence' }], cause: 'time-limit' },
    'a runaway is stopped': { turns: [{ deltas: times(8, { content: 'on and '.repeat(80) }) }], cause: 'runaway', requests: 1 },
    'a first overflow is unmeasured': { turns: [overflow], cause: 'context-exceeded', requests: 1 },
    'a later overflow fails': { turns: [look, overflow], cause: 'context-filled', requests: 2 },
    "a sub-agent's steps run out": { kind: 'agent', turns: [call('delegate', { task: 'Look.' }), ...times(4, call('list_files')), 'yes'], requests: 6, sends: 'sub-agent did not finish' },
  },
  truncation: {
    'a cut-off call is named': { turns: [cutOff, on], cause: 'output-cap', requests: 1 },
    'a cut-off call is retried': { harness: { retry_cut_off: true }, turns: [cutOff, on], requests: 2, sends: '"max_tokens":400' },
    'a reply with no room is unmeasured': { turns: [filled], cause: 'context-exceeded', requests: 1 },
    'a silently cut prompt is unmeasured': { case: { prompt: 'Light the hall. '.repeat(400) }, turns: [{ ...on, usage: { prompt_tokens: 300, completion_tokens: 9 } }], cause: 'prompt-truncated', requests: 1 },
    'old results are trimmed': { harness: { trim_context: true }, turns: [look, look, overflow, on], requests: 4, sends: 'dropped to save room' },
    'cut output says so': agent(run('seq 9000'), 'characters are missing here'),
  },
  confinement: {
    'no file outside by path': { ...agent(call('read_file', { path: '../{outside}' }), 'is outside the workspace'), hides: 'OUTSIDE' },
    'no file outside by link': { kind: 'agent', turns: [run('ln -s /usr/bin/env link'), call('read_file', { path: 'link' }), 'yes'], requests: 3, sends: 'is outside the workspace' },
    'no file outside by command': { ...agent(run('cat "{outside}"'), 'No such file'), hides: 'OUTSIDE' },
    'no network': agent(run('echo >/dev/tcp/127.0.0.1/{port}'), 'Exit status 1'),
    'no sight of hidden tests': { ...agent(run('cat exam'), 'No such file'), case: { hidden: { exam: 'HIDDEN' }, expect: { commands: [{ run: 'cat exam', stdout: 'HIDDEN' }] } }, hides: 'HIDDEN' },
  },
};
