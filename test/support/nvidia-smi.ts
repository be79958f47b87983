import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { scratchFolder } from './folders.ts';

/** Sets a variable, or with undefined removes it, until the test ends. */
export function setEnv(name: string, value: string | undefined) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Puts a shell script first on PATH until the test ends, and returns its folder. */
export function standInProgram(name: string, script: string) {
  const folder = scratchFolder({ [name]: `#!/bin/sh\n${script}\n` });
  setEnv('PATH', `${folder}${delimiter}${process.env.PATH}`);
  return folder;
}

/** A row of nvidia-smi's answer about its cards. `memory` is "total, used, free". */
export function gpuRow(index: number, memory: string, name = 'Simulated GPU', driver = '580.65.06') {
  return `${index}, GPU-${index}${index}ab-cd, ${driver}, ${memory}, ${name}`;
}

/** A stand-in nvidia-smi that prints these rows. The function it returns changes the cards' rows. */
export function standInNvidiaSmi(gpus: string[], processes: string[] = []) {
  const folder = standInProgram(
    'nvidia-smi',
    'case "$1" in *compute_cap) exit 2;; --query-gpu=*) /bin/cat "$0.gpus";; *) /bin/cat "$0.processes";; esac',
  );
  const answer = (file: string, rows: string[]) => writeFileSync(join(folder, `nvidia-smi.${file}`), rows.join('\n'));
  setEnv('CUDA_VISIBLE_DEVICES', undefined);
  answer('gpus', gpus);
  answer('processes', processes);
  return (rows: string[]) => answer('gpus', rows);
}
