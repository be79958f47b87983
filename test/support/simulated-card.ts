import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { sha256 } from '#engine/hash';
import { rememberFileDigest } from '#engine/models/weights-digest';
import { shippedPath } from '#engine/paths';
import { scratchCli } from './cli.ts';
import { scratchFolder } from './folders.ts';
import { modelMetadata, writeGguf } from './gguf.ts';
import { gpuRow, setEnv } from './nvidia-smi.ts';

const [TOTAL_MIB, FREE_MIB] = [32_607, 32_100];

/** How a model behaves in the stand-in llama-server. Its header predicts only the weights and `predictedKib`. */
export interface SimulatedModel {
  trained: number;
  fixedMiB: number;
  kibPerToken: number;
  predictedKib?: number;
  fillMiB?: number;
  shrinksTo?: number;
  spillsAbove?: number;
  diesAbove?: number;
  hangs?: boolean;
}

/** The real CLI on a simulated 32 GB card, with NAME.gguf in its folder for each model. */
export function simulatedCard(models: Record<string, SimulatedModel>, files: Parameters<typeof scratchCli>[0] = {}) {
  const card = scratchFolder({
    held: '',
    loads: '',
    'llama-server': `#!/bin/sh\nexec "${process.execPath}" "${shippedPath('test/fixtures/simulated-card/llama-server.js')}" "$@"`,
    'nvidia-smi': `#!/bin/sh
case "$1" in --query-gpu=index*) ;; *) exit 0;; esac
read -r pid used < "$CARD_FOLDER/held"
kill -0 "$pid" 2>/dev/null || used=0
echo "${gpuRow(0, `${TOTAL_MIB}, $used, $((${FREE_MIB} - used))`)}"`,
  });
  setEnv('CUDA_VISIBLE_DEVICES', undefined);
  const env = { PATH: card + delimiter + process.env.PATH, CARD_FOLDER: card, CARD_FREE_MIB: String(FREE_MIB) };
  const cli = scratchCli(files, env);
  setEnv('BAKEOFF_HOME', cli.home);
  for (const [name, model] of Object.entries(models)) {
    const layers = Math.round(2 * (model.predictedKib ?? model.kibPerToken));
    const metadata = modelMetadata('llama', { context_length: model.trained, block_count: layers });
    const path = writeGguf(join(cli.folder, `${name}.gguf`), metadata, (model.fixedMiB - 900) * 2 ** 20);
    writeFileSync(`${path}.json`, JSON.stringify(model));
    // Reading tens of gigabytes of zeros would take a minute.
    rememberFileDigest(path, sha256(name));
  }
  const loads = () => {
    const lines = readFileSync(join(card, 'loads'), 'utf8').split('\n').filter(Boolean);
    return lines.map((line) => JSON.parse(line) as { pid: number; name: string; cells: number; slots: number });
  };
  return { ...cli, env, loads };
}

/** A dense model that memory binds, one that training binds, two that could go further, and a late entrant. */
export const FIELD = {
  dense: { trained: 524_288, fixedMiB: 22_700, kibPerToken: 256, fillMiB: 122 },
  short: { trained: 131_072, fixedMiB: 21_000, kibPerToken: 16, fillMiB: 90 },
  long: { trained: 262_144, fixedMiB: 22_500, kibPerToken: 20, fillMiB: 90 },
  longest: { trained: 524_288, fixedMiB: 25_300, kibPerToken: 5, fillMiB: 60 },
  late: { trained: 262_144, fixedMiB: 15_200, kibPerToken: 64, fillMiB: 90 },
} satisfies Record<string, SimulatedModel>;
