// The same work, written as each tool's users would write it. Every run starts from an empty data folder.
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { z } from 'zod';
import { shippedPath } from '#engine/paths';
import { bytesUnder, inFreshFolder, measure, type Usage } from './measure.ts';
import type { Work } from './work.ts';

export interface Result extends Usage {
  /** Trials that got a verdict. */
  scored: number;
  passed: number;
  storedBytes: number;
}

export interface Peer {
  name: string;
  /** With `inFlight` it is tuned: that many requests at a time, and a case's repeats adjacent. Else it has its defaults. */
  run: (work: Work, url: string, inFlight?: number) => Promise<Result>;
}

function writeJson(folder: string, name: string, value: unknown) {
  writeFileSync(join(folder, name), JSON.stringify(value));
  return name;
}

/** `entry` holds the bakeoff file's other keys. */
export function runBakeoff({ suites, runs, sampling }: Work, entry: { contestants: object[]; concurrency?: number }) {
  return inFreshFolder(async (folder) => {
    const files = suites.map(({ cases, ...suite }) =>
      writeJson(folder, `${suite.name}.yaml`, {
        ...suite,
        kind: 'tool-call',
        cases: cases.map(({ call, ...rest }) => ({ ...rest, expect: { calls: [call] } })),
      }),
    );
    const file = writeJson(folder, 'bakeoff.yaml', { ...entry, runs, sampling, suites: files });
    const [cli, env] = [shippedPath('bin', 'bakeoff.js'), { BAKEOFF_HOME: join(folder, 'data') }];
    const { usage } = await measure(folder, ['node', cli, 'run', file], env);
    const storedBytes = bytesUnder(env.BAKEOFF_HOME);
    const trials = await execa('node', [cli, 'trials', 'latest', '--format', 'jsonl'], { env, lines: true });
    const outcomes = trials.stdout.map((line) => z.object({ outcome: z.string() }).parse(JSON.parse(line)).outcome);
    return {
      ...usage,
      storedBytes,
      scored: outcomes.filter((outcome) => outcome !== 'unmeasured').length,
      passed: outcomes.filter((outcome) => outcome === 'pass').length,
      log: (await execa('node', [cli, 'logs', 'latest'], { env })).stdout,
    };
  });
}

const PROMPTFOO_CHECK = `const calls = Array.isArray(output) ? output : (output.tool_calls ?? []);
const { name, arguments: wanted } = context.vars.call;
if (calls.length !== 1 || calls[0].function.name !== name) return false;
const got = JSON.parse(calls[0].function.arguments);
return Object.entries(wanted).every(([key, value]) => String(got[key]).toLowerCase() === String(value).toLowerCase());`;

function runPromptfoo(program: string, { suites, runs, sampling }: Work, url: string, inFlight?: number) {
  return inFreshFolder(async (folder) => {
    const file = writeJson(folder, 'promptfooconfig.json', {
      prompts: suites.map(({ name, system }) => ({
        label: name,
        id: `file://${writeJson(folder, `${name}.json`, [
          { role: 'system', content: system },
          { role: 'user', content: '{{prompt}}' },
        ])}`,
      })),
      providers: suites.map(({ name, tools }) => ({
        id: 'openai:chat:model',
        label: name,
        config: {
          ...sampling,
          apiBaseUrl: url,
          apiKey: 'none',
          tools: tools.map((tool) => ({ type: 'function', function: tool })),
        },
      })),
      defaultTest: { assert: [{ type: 'javascript', value: PROMPTFOO_CHECK }] },
      tests: suites.flatMap(({ name, cases }) =>
        cases.map(({ prompt, call }) => ({ vars: { prompt, call }, providers: [name], prompts: [name] })),
      ),
    });
    const env = {
      PROMPTFOO_CONFIG_DIR: join(folder, 'data'),
      PROMPTFOO_DISABLE_TELEMETRY: '1',
      PROMPTFOO_DISABLE_UPDATE: '1',
      PROMPTFOO_FAILED_TEST_EXIT_CODE: '0',
      NO_COLOR: '1',
    };
    const flags = ['--repeat', `${runs}`, '--no-cache', '--no-table', ...(inFlight ? ['-j', `${inFlight}`] : [])];
    const { stdout, usage } = await measure(folder, [program, 'eval', '-c', file, ...flags], env);
    const count = (word: string) => Number(new RegExp(`([\\d,]+) ${word}`).exec(stdout)?.[1]?.replaceAll(',', ''));
    const passed = count('passed');
    return { ...usage, passed, scored: passed + count('failed'), storedBytes: bytesUnder(env.PROMPTFOO_CONFIG_DIR) };
  });
}

const inspectLogSchema = z.object({
  results: z
    .object({
      completed_samples: z.number(),
      scores: z.tuple([z.object({ metrics: z.object({ accuracy: z.object({ value: z.number() }) }) })]),
    })
    .optional(),
  error: z.object({ message: z.string() }).optional(),
});

function runInspect(program: string, work: Work, url: string, inFlight?: number) {
  return inFreshFolder(async (folder) => {
    writeJson(folder, 'work.json', { ...work, adjacent: inFlight !== undefined });
    copyFileSync(join(import.meta.dirname, 'inspect-task.py'), join(folder, 'tasks.py'));
    const logs = join(folder, 'logs');
    const env = { LOCAL_BASE_URL: url, LOCAL_API_KEY: 'none', INSPECT_LOG_DIR: logs, XDG_DATA_HOME: folder };
    const model = ['--model', 'openai-api/local/model', '-M', 'strict_tools=false'];
    const flags = ['--display', 'none', ...(inFlight ? ['--max-connections', `${inFlight}`] : [])];
    const { usage } = await measure(folder, [program, 'eval', 'tasks.py', ...model, ...flags], env);
    const { stdout } = await execa(program, ['log', 'dump', '--header-only', join(logs, ...readdirSync(logs))], {
      env,
    });
    const { results, error } = inspectLogSchema.parse(JSON.parse(stdout));
    if (!results) throw new Error(`Inspect AI stopped: ${error?.message}`);
    const { completed_samples: scored, scores } = results;
    const passed = Math.round(scored * scores[0].metrics.accuracy.value);
    return { ...usage, scored, passed, storedBytes: bytesUnder(logs) };
  });
}

/** The peers that are installed. For the others it prints how to get them. */
export function findPeers(): Peer[] {
  const known = [
    { name: 'promptfoo', command: 'promptfoo', install: 'npm install -g promptfoo', run: runPromptfoo },
    { name: 'Inspect AI', command: 'inspect', install: 'pip install inspect-ai openai', run: runInspect },
  ];
  return known.flatMap(({ name, command, install, run }) => {
    const variable = `BENCH_${command.toUpperCase()}`;
    const program = which.sync(process.env[variable] ?? command, { nothrow: true });
    if (program) return { name, run: run.bind(null, resolve(program)) };
    console.log(`${name} was not found. Run \`${install}\`, or set ${variable} to its \`${command}\` program.`);
    return [];
  });
}
