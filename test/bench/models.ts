// Times the listing of 200 models. Their headers take about 1.1 GB of temporary disk space.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gguf } from '@huggingface/gguf';
import { scanModels } from '#engine/models/scan-models';
import { formatDuration } from '#shared/format';
import { ggufHeader, modelMetadata, writeSparse } from '#test/support/gguf';

const MODELS = 200;
const WEIGHT_BYTES = 2 ** 32;
const ROUNDS = 5;

// The size of Qwen's vocabulary, with as many merges.
const tokens = Array.from({ length: 151_936 }, (_, index) =>
  'x'.repeat(2 + ((Math.imul(index, 2654435761) >>> 0) % 13)),
);
const metadata = {
  ...modelMetadata('llama', { block_count: 36 }),
  'tokenizer.ggml.tokens': tokens,
  'tokenizer.ggml.token_type': tokens.map(() => 1),
  'tokenizer.ggml.merges': tokens.map((token) => `${token} `),
  'tokenizer.chat_template': '{{ tools }}'.padEnd(5000),
};

async function report(label: string, work: (round: number) => Promise<unknown>) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work(round);
    times.push(formatDuration(performance.now() - start));
  }
  console.log(`${label}: ${times.join(', ')}`);
}

const folder = mkdtempSync(join(tmpdir(), 'bakeoff-bench-'));
try {
  const header = ggufHeader(metadata, WEIGHT_BYTES, 400);
  const library = join(folder, 'library');
  for (let index = 0; index < MODELS; index++) writeSparse(join(library, `${index}.gguf`), header, WEIGHT_BYTES);
  const list = async (round: number) => {
    process.env.BAKEOFF_HOME = join(folder, `home${round}`);
    const { models } = await scanModels([library], 24_576);
    if (models.filter((model) => model.toolSupport && !model.problem).length !== MODELS) throw new Error('Misread.');
  };
  await report(`${MODELS} models, first listing`, list);
  await report(`${MODELS} models, listed again`, list);
  await report('1 header with @huggingface/gguf', () => gguf(join(library, '0.gguf'), { allowLocalFile: true }));
} finally {
  rmSync(folder, { recursive: true });
}
