import { z } from 'zod';
import { InputError } from '../../errors.ts';
import type { Channel } from './channel.ts';
import { KeptOutput } from './kept-output.ts';
import { type Background, LIMIT_NAMES, type Output, type RunOptions, type RunResult } from './types.ts';

export const SANDBOX_PATH = '/usr/local/bin:/usr/bin:/bin:/.bakeoff/bin';

const ENVIRONMENT = {
  PATH: SANDBOX_PATH,
  HOME: '/tmp',
  USER: 'sandbox',
  LANG: 'C.UTF-8',
  TZ: 'UTC',
  TERM: 'dumb',
  PYTHONUNBUFFERED: '1',
  PYTHONDONTWRITEBYTECODE: '1',
  PYTHONHASHSEED: '0',
  // Numeric libraries start a thread for each core, which on a large machine is past the process limit.
  OMP_NUM_THREADS: '1',
};

// State is saved on exit and not held in a live shell, so `exit`, a syntax error or a timeout cannot break the next
// command. It is one line so that bash's line numbers are the script's own.
const PERSISTENT_SHELL = [
  '{ . /tmp/.shell-state; } 2>/dev/null',
  '__save() { set +eux; local __name; printf "cd %q\\n" "$PWD"; declare -f; for __name in $(compgen -v); do ' +
    'case $__name in BASH*|_|__name|EPOCH*|*RANDOM|SECONDS|LINENO|SHLVL|PWD|FUNCNAME|PIPESTATUS|DIRSTACK|GROUPS) ;; ' +
    '*) declare -p "$__name" ;; esac; done; }',
  "trap '{ __save >|/tmp/.shell-state; } 2>/dev/null' EXIT",
  'eval "shift; $1"',
].join('; ');

const endingSchema = z.object({
  exitCode: z.number().nullable(),
  limit: z.enum(LIMIT_NAMES).nullable(),
  missing: z.boolean(),
  wallMs: z.number(),
  cpuMs: z.number().nullable(),
  peakMemoryMiB: z.number().nullable(),
});

type Options = Omit<RunOptions, 'timeoutMs'> & { timeoutMs: number | null };

export function startCommand(channel: Channel, keptBytes: number, options: Options): Background {
  const argv = argumentsOf(options);
  const [program] = argv;
  if (program === undefined) throw new InputError('The command is empty.');
  const kept = {
    stdout: new KeptOutput(keptBytes),
    stderr: new KeptOutput(keptBytes),
    both: new KeptOutput(keptBytes),
  };
  const read = (): Output => ({
    stdout: kept.stdout.text(),
    stderr: kept.stderr.text(),
    output: kept.both.text(),
    omittedBytes: kept.both.omittedBytes,
  });
  const stdin = Buffer.from(options.stdin ?? '').toString('hex');
  const env = { ...ENVIRONMENT, ...options.env };
  const { id, answer } = channel.send({ op: 'run', argv, env, stdin, timeoutMs: options.timeoutMs }, (stream, data) => {
    kept[stream].add(data);
    kept.both.add(data);
  });
  let result: RunResult | null = null;
  const ended = answer.then((value) => {
    const { missing, ...ending } = endingSchema.parse(value);
    result = { ...ending, ...read(), missingProgram: missing ? program : null };
    return result;
  });
  ended.catch(() => {}); // Nobody waits for a background command that is still running when the workspace closes.
  return {
    ended,
    read,
    result: () => result,
    async stop() {
      if (!result) await channel.send({ op: 'stop', job: id }).answer;
      return ended;
    },
  };
}

function argumentsOf({ command, persistentShell }: Options): string[] {
  if (typeof command !== 'string') return command;
  // Without --norc, bash may take itself for a remote shell and read a .bashrc that an earlier command wrote.
  return ['bash', '--norc', '-c', ...(persistentShell ? [PERSISTENT_SHELL, 'bash', command] : [command])];
}
