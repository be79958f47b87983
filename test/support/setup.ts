import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { scratchFolder } from './folders.ts';
import { setEnv } from './nvidia-smi.ts';

const FLAGS =
  '--alias --ctx-size --parallel --kv-unified --n-gpu-layers --fit --flash-attn --cache-type-k --jinja --list-devices --log-colors --no-webui';

/** A shell script that answers the questions that Bakeoff asks a llama-server before trusting it. */
export function standInLlamaServer({ version = '1 (abc)', device = 'BLAS: MKL', without = '' } = {}) {
  return `#!/bin/sh
case "$1" in
  --version) echo "version: ${version}" >&2;;
  --help) echo "${FLAGS.replace(without, '')} --fit-target";;
  --list-devices) printf 'Available devices:\\n  ${device} (0 MiB, 0 MiB free)\\n';;
esac`;
}

/** An empty data folder, whose path holds a space, and a PATH that holds only `programs`. Returns the folder. */
export function bareMachine(...programs: string[]) {
  const bin = scratchFolder();
  for (const program of programs) symlinkSync(which.sync(program), join(bin, program));
  const home = join(scratchFolder(), 'data folder');
  setEnv('PATH', bin);
  setEnv('BAKEOFF_HOME', home);
  return home;
}
