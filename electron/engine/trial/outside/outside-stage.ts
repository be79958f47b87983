import type { Fault } from '#shared/causes';
import { describeCheckEnd } from '#shared/describe-work';
import { shorten } from '#shared/format';
import type { Task } from '#shared/suite';
import type { AgentTask } from '#shared/suite/agent';
import type { CheckRun, Ending, Trace } from '#shared/trace';
import { OperationError } from '../../errors.ts';
import { openTaskWorkspace } from '../agent/task-workspace.ts';
import { inspectWork } from '../agent/inspect-work.ts';
import { sandboxFault, type Stage, unplayedTrace } from '../kinds.ts';
import type { Player } from '../loop.ts';
import { checkRunOf } from '../run-check.ts';
import { BRIDGE_PORT, type Command, type Sandbox } from '../sandbox/types.ts';
import type { OutsideAgent } from './find-agent.ts';
import { proxyOnSocket } from './proxy.ts';
import { Recording } from './recording.ts';
import { unobservable } from './unobservable.ts';

/** The agent's own runtime comes on top of what the model's commands need. */
const LIMITS = { memoryMiB: 3072, processes: 512, outputMiB: 256, keptOutputBytes: 32 * 1024 };
const NOT_FOUND =
  /([\w.+-]+): (?:command )?not found$|spawn(?:Sync)? ([\w.+-]+) ENOENT|^FileNotFoundError: .*: '([\w+-]+)'$/m;

/** A trial in which the contestant's own command does the work, and can reach nothing but its proxy. */
export async function openOutsideStage(
  task: Task,
  sandbox: Sandbox,
  player: Player,
  agent: OutsideAgent,
): Promise<Stage | Fault> {
  if (task.kind !== 'agent')
    return { cause: 'not-observable', message: 'A command runs only suites of the kind `agent`.' };
  const unseen = unobservable(task);
  if (unseen) return unseen;

  const recording: Recording = new Recording(player, () => ledger.changes());
  const proxy = await proxyOnSocket(recording);
  const options = { mounts: agent.mounts, standIns: agent.standIns, socket: proxy.socket, limits: LIMITS };
  const { workspace, ledger } = await openTaskWorkspace(task, sandbox, options).catch((error: unknown) =>
    proxy.close().then(() => Promise.reject(error)),
  );

  const play = async (): Promise<Trace> => {
    player.signal?.throwIfAborted();
    const command = commandFor(task, agent, player);
    const running = await workspace.start(command);
    const interrupt = (): void => void workspace.close();
    player.signal?.addEventListener('abort', interrupt);
    recording.startClock();
    const run = await Promise.race([running.ended, recording.halted.then(() => running.stop())]).finally(() => {
      player.signal?.removeEventListener('abort', interrupt);
      recording.end();
      return proxy.close();
    });
    const trace = await recording.finish();
    const ran = checkRunOf(agent.shown, command.stdin ?? '', run);
    return { ...trace, agent: ran, ending: endingOf(trace, ran) };
  };
  return {
    play: () =>
      play().catch((error: unknown) => {
        player.signal?.throwIfAborted();
        if (error instanceof OperationError) return unplayedTrace(sandboxFault(error));
        throw error;
      }),
    inspect: () => inspectWork(task, workspace, ledger, player.signal),
    close: () => proxy.close().then(() => workspace.close()),
  };
}

function commandFor(task: AgentTask, { argv, env }: OutsideAgent, { settings, limits }: Player): Command {
  const values = {
    prompt: [task.system, task.prompt].filter(Boolean).join('\n\n'),
    base_url: `http://127.0.0.1:${BRIDGE_PORT}/v1`,
    model: String(settings.model),
  };
  const fill = (text: string): string =>
    text.replace(/(?<!\$)\{(prompt|base_url|model)\}/g, (_whole, name: keyof typeof values) => values[name]);
  const takesPrompt = [...argv, ...Object.values(env)].some((text) => /(?<!\$)\{prompt\}/.test(text));
  return {
    command: argv.map(fill),
    stdin: takesPrompt ? '' : values.prompt,
    env: {
      OPENAI_BASE_URL: values.base_url,
      OPENAI_API_BASE: values.base_url,
      OPENAI_API_KEY: 'bakeoff-placeholder',
      OPENAI_MODEL: values.model,
      BAKEOFF_MAX_TOKENS: String(limits.outputTokens),
      ...(limits.context !== null && { BAKEOFF_CONTEXT: String(limits.context) }),
      ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value)])),
    },
  };
}

/** An agent that fails once the model has had a turn is judged on its workspace, unless it lacked a program of its own. */
function endingOf({ steps, ending }: Trace, run: CheckRun): Ending {
  if (run.missingProgram) return { cause: 'agent-missing', message: `The sandbox has no ${run.missingProgram}.` };
  const lastLines = (run.stderr.trim() || run.stdout.trim()).split('\n');
  const lacking = run.exitCode ? NOT_FOUND.exec(lastLines.join('\n'))?.slice(1).find(Boolean) : undefined;
  const isModels = (name: string): boolean =>
    steps.some(({ reply }) =>
      [reply.text, ...reply.calls.map((call) => call.arguments)].some((text) => text.includes(name)),
    );
  if (lacking && typeof ending === 'string' && !isModels(lacking))
    return { cause: 'program-missing', message: `The agent needs ${lacking}, which the sandbox does not have.` };
  if (steps.length > 0) return ending;
  const how = typeof ending === 'object' ? ending.message : `It ended: ${describeCheckEnd(run)}.`;
  const said = lastLines.findLast((line) => /error/i.test(line)) ?? lastLines.at(-1);
  return {
    cause: 'agent-failed',
    message: `The agent never asked the model. ${how}${said ? ` It said: ${shorten(said.trim(), 300)}` : ''}`,
  };
}
