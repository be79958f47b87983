import { type Command, Option } from 'commander';
import { CACHE_TYPES } from '#shared/cache-types';
import { ID, lazily, repeated, UNLOAD_SWAP, wholeNumber } from '../options.ts';

export function addModelCommands(program: Command): void {
  program.commandsGroup('Models:');
  const models = program
    .command('models')
    .description('list GGUF models, and download more')
    .argument('[folder...]', 'folders or files (default: the chosen folders and the usual caches)')
    .option('--json', 'print JSON')
    .option('--hash', 'first compute every SHA-256 that is not yet known')
    .action(lazily(async () => (await import('../models.ts')).listModels));
  models
    .command('download')
    .description('download a model from Hugging Face; a gated one needs HF_TOKEN')
    .argument('<repo[:quant]>', 'such as OWNER/NAME:Q4_K_M')
    .option('--list', "list the repository's quantisations instead")
    .option('--revision <revision>', 'a branch, tag or commit', 'main')
    .option('--folder <folder>', 'where to put it (default: the data folder)')
    .action(lazily(async () => (await import('../models-download.ts')).download));
  models
    .command('add-folder')
    .description('list this folder from now on')
    .argument('<folder>')
    .action(lazily(async () => (await import('../models.ts')).addFolder));
  models
    .command('remove-folder')
    .description('stop listing this folder; its files stay')
    .argument('<folder>')
    .action(lazily(async () => (await import('../models.ts')).removeFolder));

  program
    .command('calibrate')
    .description("measure each model's context ceiling, and propose a fair context")
    .argument('<gguf...>', 'model files, or llama-swap entries as CONFIG or CONFIG#MODEL')
    .option('--json', 'print JSON')
    .option('--headroom <MiB>', 'memory to leave free (default: 1024)', wholeNumber(0))
    .option('--memory-limit <MiB>', 'act as a card of this size', wholeNumber(1))
    .addOption(new Option('--cache-type <type>', 'of the key-value cache').choices(CACHE_TYPES).default('f16'))
    .option('--arg <argument>', 'for llama-server, one each: --arg=--n-cpu-moe --arg=12', repeated)
    .option('--skip-fill', 'only load; the ceiling is then labelled load-only')
    .option('--strict', 'propose the lowest ceiling, however far below the rest')
    .option(...UNLOAD_SWAP)
    .action(lazily(async () => (await import('../calibrate.ts')).calibrateFiles));

  program
    .command('qualify')
    .description("take a bakeoff file's contestants through the stages of qualification")
    .argument('<file>')
    .option('--json', 'print JSON')
    .option('--fresh', 'start anew, even if the same qualification was interrupted')
    .option(...UNLOAD_SWAP)
    .action(lazily(async () => (await import('../qualify.ts')).qualify));
  const qualification = program.command('qualification').description('read, pack and verify a qualification');
  qualification
    .command('show')
    .description('print its funnel and scorecards')
    .argument(...ID)
    .option('--json', 'print JSON')
    .action(lazily(async () => (await import('../qualify.ts')).showQualification));
  qualification
    .command('packet')
    .description('write its evidence packet')
    .argument(...ID)
    .option('--out <file>', 'default: qualification-ID.zip')
    .action(lazily(async () => (await import('../qualify.ts')).packet));
  qualification
    .command('verify')
    .description("check a packet's files, and recompute its scorecards; needs no model")
    .argument('<packet>')
    .option('--json', 'print JSON')
    .action(lazily(async () => (await import('../qualify.ts')).verify));
}
