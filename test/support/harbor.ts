import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { shippedPath } from '#engine/paths';
import { scratchFolder } from './folders.ts';
import { programOrSkip } from './programs.ts';

export const realHarbor = programOrSkip(process.env.BAKEOFF_TEST_HARBOR ?? 'harbor');

const CHECKER = `import json, sys
from harbor.models.job.config import JobConfig
from harbor.models.trial.result import TrialResult
from harbor.agents.terminus_2.terminus_2 import Terminus2Options
from harbor.utils.trajectory_validator import TrajectoryValidator
def problems(kind, text):
    if kind == 'trajectory':
        validator = TrajectoryValidator()
        return [] if validator.validate(json.loads(text)) else validator.errors
    if kind == 'result':
        TrialResult.model_validate_json(text)
        return []
    options = JobConfig.model_validate_json(text).agents[0].kwargs
    Terminus2Options.model_validate(options)
    return sorted(set(json.loads(text)) - set(JobConfig.model_fields))
print(json.dumps([problems(*each) for each in json.load(sys.stdin)]))`;

/** What the real package finds wrong with each document. */
export async function harborProblems(documents: [kind: 'trajectory' | 'result' | 'job', text: string][]) {
  const python = join(dirname(realpathSync(realHarbor!)), 'python');
  const env = { HARBOR_TELEMETRY: 'off', LITELLM_LOCAL_MODEL_COST_MAP: 'True' };
  const { stdout } = await execa(python, ['-c', CHECKER], { env, input: JSON.stringify(documents) });
  return JSON.parse(stdout) as string[][];
}

export const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

export interface Ended {
  agent?: string;
  model?: string;
  source?: string;
  rewards?: Record<string, number | null> | null;
  exception?: string | null;
  kwargs?: object;
  checksum?: string;
  startedAt?: string;
  trajectory?: object | null;
}

/** A task folder under `bench`, which tells the stand-in how its trial is to end. */
export function taskFiles(task: string, { crash, isSilent, ...ended }: Ended & { crash?: string; isSilent?: boolean }) {
  const plan = {
    crash,
    isSilent,
    files: trialFiles(task, ended),
    refused: trialFiles(task, { ...ended, exception: 'BadRequestError' }),
  };
  return under(`bench/${task}`, {
    'task.toml': 'version = "1.0"\n\n[metadata]\ncategory = "files"\ntags = ["shell", 3]\n',
    'instruction.md': `Do ${task}.\n`,
    'tests/plan.json': JSON.stringify(plan),
  });
}

interface Given {
  pid?: number;
  cleanedUp?: boolean;
  args: string[];
  env: Record<string, string>;
  config: { jobs_dir: string };
}

/** An environment in which `harbor` and `docker` are stand-ins, and a way to see what that Harbor was given. */
export function standInHarbor(docker = 'exit 0') {
  const bin = scratchFolder({
    harbor: `#!/bin/sh\nexec "${process.execPath}" "${shippedPath('test/support/harbor-stand-in.js')}" "$@"\n`,
    docker: `#!/bin/sh\n${docker}\n`,
  });
  const log = join(bin, 'log');
  const given = () =>
    (existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : []).map(
      (line) => JSON.parse(line) as Given,
    );
  return {
    env: { PATH: `${bin}${delimiter}${process.env.PATH}`, PYTHON_STAND_IN_LOG: log, BAKEOFF_HARBOR: '' },
    given,
  };
}

/** The files of a finished trial. A test holds them to the real package's models. */
export function trialFiles(
  task: string,
  {
    agent = 'terminus-2',
    model = 'qwen',
    source = 'bench',
    rewards = null,
    exception = null,
    kwargs = {},
    checksum = 'abc',
    startedAt = '2026-05-01T10:00:00Z',
    trajectory = terminalTrajectory(),
  }: Ended,
): Record<string, string> {
  const result = {
    id: randomUUID(),
    task_name: task,
    trial_name: `${task}__1`,
    trial_uri: `file:///jobs/${task}__1`,
    task_id: { path: `/tasks/${task}` },
    source,
    task_checksum: checksum,
    config: { task: { path: `/tasks/${task}` }, agent: { name: agent, kwargs } },
    agent_info: { name: agent, version: '2.0.0', model_info: { name: model, provider: 'openai' } },
    verifier_result: rewards && { rewards },
    verifier: { started_at: '2026-05-01T10:01:00Z', finished_at: '2026-05-01T10:01:02Z' },
    exception_info: exception && {
      exception_type: exception,
      exception_message: 'It went wrong.',
      exception_traceback: '',
      occurred_at: startedAt,
    },
    started_at: startedAt,
  };
  return {
    'trial.log': '',
    'verifier/test-stdout.txt': '3 tests ran\n',
    ...(trajectory && { 'agent/trajectory.json': JSON.stringify(trajectory, null, 2) }),
    'result.json': JSON.stringify(result, null, 2),
  };
}

export function trajectoryOf(steps: object[], more = {}) {
  const numbered = steps.map((step, index) => ({ step_id: index + 1, ...step }));
  return { schema_version: 'ATIF-v1.8', agent: { name: 'terminus-2', version: '2.0.0' }, steps: numbered, ...more };
}

function terminalTrajectory() {
  const typed = (id: string, keystrokes: string) => ({
    tool_call_id: id,
    function_name: 'bash_command',
    arguments: { keystrokes },
  });
  return trajectoryOf([
    { source: 'user', message: 'Count the café logs.' },
    {
      source: 'agent',
      timestamp: '2026-05-01T10:00:30+00:00',
      message: 'I will look.',
      tool_calls: [typed('a', 'cd logs\n'), typed('b', 'ls\n')],
      observation: { results: [{ content: 'one.log two.log' }] },
      metrics: { prompt_tokens: 900, completion_tokens: 40 },
    },
    { source: 'agent', message: 'There are two.', metrics: { prompt_tokens: 1000, completion_tokens: 10 } },
  ]);
}
