import { resolve } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { shorten } from '#shared/format';
import type { Check } from '#shared/setup';
import type { Task } from '#shared/suite';
import { InputError, messageOf } from '../errors.ts';

const ENGINES: Record<string, string> = { docker: 'Docker', podman: 'Podman' };
const INSTALL = 'Install it with `uv tool install harbor`, and put it on PATH or name it in BAKEOFF_HARBOR.';
const ASK = { reject: false, timeout: 30_000, stdin: 'ignore' } as const;

/** Left alone, Harbor reports each job to its makers, and its model library downloads a price list. */
export const QUIET = { HARBOR_TELEMETRY: 'off', LITELLM_LOCAL_MODEL_COST_MAP: 'True' };

function findHarbor(): string | null {
  return which.sync(process.env.BAKEOFF_HARBOR || 'harbor', { nothrow: true });
}

export function harborPath(): string {
  const path = findHarbor();
  if (path) return resolve(path);
  const named = process.env.BAKEOFF_HARBOR;
  if (named) throw new InputError(`BAKEOFF_HARBOR is ${named}, which is not a program. Correct it, or unset it.`);
  throw new InputError(`Harbor tasks need the \`harbor\` program, which was not found. ${INSTALL}`);
}

/** Throws unless every Harbor task among these can run. */
export async function requireHarborFor(tasks: readonly Task[]): Promise<void> {
  const own = tasks.filter((task) => task.kind === 'harbor');
  for (const environment of new Set(own.map((task) => task.environment))) await requireHarbor(environment);
}

/** Harbor must start and its container engine answer. Any other environment is Harbor's to check. */
async function requireHarbor(environment = 'docker'): Promise<string> {
  const path = harborPath();
  const [harbor] = await Promise.all([execa(path, ['--version'], { ...ASK, env: QUIET }), requireEngine(environment)]);
  if (harbor.failed) throw new InputError(`${path} does not start: ${lastLine(harbor.stderr)} ${INSTALL}`);
  return `${lastLine(harbor.stdout)} at ${path}`;
}

async function requireEngine(program: string): Promise<void> {
  if (!Object.hasOwn(ENGINES, program)) return;
  const need = `Harbor runs its tasks in containers, and ${ENGINES[program]}`;
  const path = await which(program, { nothrow: true });
  if (!path) throw new InputError(`${need} is not installed. Install it, or give the suite another \`environment\`.`);
  const { failed, stderr } = await execa(path, ['info'], ASK);
  if (failed)
    throw new InputError(
      `${need} does not answer. Start it, so that \`${program} info\` works. ${lastLine(stderr)}`.trim(),
    );
}

/** Few people use Harbor, so lacking it is no cause for a warning. */
export async function checkHarbor(): Promise<Omit<Check, 'name'>> {
  if (!findHarbor() && !process.env.BAKEOFF_HARBOR)
    return { status: 'ok', found: 'Not installed. Only Terminal-Bench and other Harbor suites need it.', fix: null };
  const hasOnlyPodman = !which.sync('docker', { nothrow: true }) && which.sync('podman', { nothrow: true });
  const engine = hasOnlyPodman ? 'podman' : 'docker';
  try {
    return { status: 'ok', found: `${await requireHarbor(engine)}, with ${ENGINES[engine]}`, fix: null };
  } catch (error) {
    return { status: 'warning', found: 'Harbor suites cannot run.', fix: messageOf(error) };
  }
}

function lastLine(output: string): string {
  return shorten(output.trim().split('\n').at(-1) ?? '', 300);
}
