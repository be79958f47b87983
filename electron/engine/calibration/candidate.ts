import type { Calibration } from '#shared/calibration';
import type { ModelInfo } from '#shared/model';
import { InputError } from '../errors.ts';
import { readModel } from '../models/read-model.ts';
import { resolveUserPath } from '../paths.ts';
import { flagValue, RESERVED_FLAGS } from '../serving/llama-arguments.ts';
import { launchLlama, type LlamaProcess, llamaServerPath } from '../serving/llama-process.ts';
import type { ServerHooks } from '../serving/server.ts';

/** A model with the program and flags that will serve it. */
export interface Setup {
  path: string;
  program: string;
  /** Without the model, the address, the context and the slots. */
  args: string[];
  /** The folder that relative paths in `args` start from. */
  base: string;
}

export interface Candidate extends Setup {
  name: string;
  model: ModelInfo;
  entry?: Calibration['entry'];
  /** Starts the server with one slot of `context` tokens, and waits until it is ready. Throws ServerLost. */
  launch: (context: number, hooks: Pick<ServerHooks, 'log' | 'signal'>) => Promise<LlamaProcess>;
}

/** Model files, each served by Bakeoff's own llama-server. Throws InputError before anything is loaded. */
export async function fileCandidates(paths: readonly string[], args: string[], base: string): Promise<Candidate[]> {
  const taken = args.find((arg) => RESERVED_FLAGS.has(arg));
  if (taken) throw new InputError(`Bakeoff sets ${taken} itself. Remove it from the arguments.`);
  if (flagValue(args, 'context') !== undefined || flagValue(args, 'slots') !== undefined) {
    throw new InputError('A calibration chooses the context, for one slot. Remove -c and -np from the arguments.');
  }
  const models = new Map(
    (await Promise.all(paths.map((path) => readModel(resolveUserPath(base, path))))).map((model) => [
      model.path,
      model,
    ]),
  );
  for (const { problem } of models.values()) if (problem) throw new InputError(problem.message);
  const program = llamaServerPath();
  return [...models.values()].map((model) => {
    const { name, path } = model;
    const launch: Candidate['launch'] = (context, hooks) =>
      launchLlama(path, { name, args, base }, { context, slots: 1 }, hooks);
    return { name, path, model, program, args, base, launch };
  });
}
