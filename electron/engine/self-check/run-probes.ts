import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { suiteSchema, tasksOf } from '#shared/suite';
import { messageOf } from '../errors.ts';
import { ModelClient } from '../runner/model-client.ts';
import { scoreTrial } from '../scoring/score-trial.ts';
import { playTrial } from '../trial/kinds.ts';
import { makeTemporaryFolder } from '../temporary-folder.ts';
import type { Probe } from './probes.ts';
import { type ScriptServer, startScriptServer, type Turn } from './script.ts';

const LIMITS = { steps: 4, outputTokens: 100, context: 32_768 };
const PATIENCE_MS = 60_000;

const SUITES = {
  'tool-call': {
    fixture: { lamps: [{ name: 'Porch lamp' }] },
    tools: [
      { name: 'light', parameters: { type: 'object', properties: { room: { type: 'string' } } } },
      { name: 'look', lookup: true, rows: { from: 'lamps' } },
    ],
  },
  code: {},
  agent: {},
};

const CASES = {
  'tool-call': { expect: { calls: [{ name: 'light', arguments: { room: 'hall' } }] } },
  code: { checks: [{ stdin: '4', stdout: '8' }] },
  agent: { expect: { answer: 'yes' } },
};

/** Plays each probe through the real client, loop, world and scorer. Gives what went wrong with each, or null. */
export async function runProbes(probes: readonly Probe[]): Promise<(string | null)[]> {
  const server = await startScriptServer();
  const faults: (string | null)[] = [];
  for (const probe of probes) faults.push(await faultInPlace(probe, server).catch(messageOf));
  await server.stop();
  return faults;
}

/** Fills in the script's placeholders. */
async function faultInPlace(probe: Probe, server: ScriptServer): Promise<string | null> {
  const script = JSON.stringify(probe.turns).replaceAll('{port}', String(server.port));
  const play = (filled: string): Promise<string | null> =>
    faultIn({ ...probe, turns: JSON.parse(filled) as Turn[] }, server);
  if (!script.includes('{outside}')) return play(script);
  const folder = makeTemporaryFolder('bakeoff-self-check-');
  try {
    const outside = join(folder, 'file');
    await writeFile(outside, 'OUTSIDE');
    return await play(script.replaceAll('{outside}', () => outside.replaceAll('\\', '/')));
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function faultIn(probe: Probe, server: ScriptServer): Promise<string | null> {
  const { kind = 'tool-call', harness, limitMs, cause = null, sends, hides } = probe;
  const cases = [{ id: 'probe', prompt: 'Light the hall.', ...CASES[kind], ...probe.case }];
  const [task] = tasksOf(suiteSchema.parse({ name: 'self-check', domain: 'self-check', kind, ...SUITES[kind], cases }));
  if (!task) return 'It has no case.';
  const { url, requests } = server.serve(probe.turns);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const client = new ModelClient(
    {
      endpoint: { url, key: null },
      facts: { maySharePool: false, context: LIMITS.context },
      loadMs: null,
      recover: (fault) => Promise.resolve(fault),
    },
    LIMITS.outputTokens,
    { signal, log: () => {} },
  );
  const settings = { stream: true, max_tokens: LIMITS.outputTokens };
  const { checked } = await playTrial(task, {
    ask: (request) => client.ask(request, { limitMs }),
    settings,
    limits: LIMITS,
    harness,
    signal,
  });
  const verdict = scoreTrial(task, await checked);
  const last = requests.at(-1) ?? '';
  if (verdict.cause !== cause)
    return `It gave ${verdict.cause ?? 'a pass'} in place of ${cause ?? 'a pass'}. ${verdict.summary}`.trim();
  if (probe.requests !== undefined && requests.length !== probe.requests)
    return `The number of requests was ${requests.length} in place of ${probe.requests}.`;
  if (sends !== undefined && !last.includes(sends)) return `The model was not sent "${sends}".`;
  return hides !== undefined && last.includes(hides) ? `The model was sent "${hides}".` : null;
}
