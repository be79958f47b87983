import { Command, CommanderError } from 'commander';
import { InputError, messageOf } from '#engine/errors';
import { lazily } from './options.ts';
import { printError } from './output.ts';

const program = new Command('bakeoff')
  .description('Run and inspect bakeoffs of local LLM agents.')
  .showSuggestionAfterError()
  .exitOverride();

const models = program
  .command('models')
  .description('list GGUF models, and download more')
  .argument('[folder...]', 'folders or files (default: the chosen folders and the usual caches)')
  .option('--json', 'print JSON')
  .option('--hash', 'first compute every SHA-256 that is not yet known')
  .action(lazily(async () => (await import('./models.ts')).listModels));
models
  .command('download')
  .description('download a model from Hugging Face; a gated one needs HF_TOKEN')
  .argument('<repo[:quant]>', 'such as OWNER/NAME:Q4_K_M')
  .option('--list', "list the repository's quantisations instead")
  .option('--revision <revision>', 'a branch, tag or commit', 'main')
  .option('--folder <folder>', 'where to put it (default: the data folder)')
  .action(lazily(async () => (await import('./models-download.ts')).download));
models
  .command('add-folder')
  .description('list this folder from now on')
  .argument('<folder>')
  .action(lazily(async () => (await import('./models.ts')).addFolder));
models
  .command('remove-folder')
  .description('stop listing this folder; its files stay')
  .argument('<folder>')
  .action(lazily(async () => (await import('./models.ts')).removeFolder));

program
  .command('doctor')
  .description('check this machine, and give the fix for each problem')
  .option('--json', 'print JSON')
  .action(lazily(async () => (await import('./doctor.ts')).doctor));
program
  .command('setup')
  .description('install llama-server, unless a suitable one is here')
  .option('--llama-swap', 'install llama-swap as well')
  .option('--update', 'install the newest build even so')
  .action(lazily(async () => (await import('./setup.ts')).setup));

const tasks = program.command('tasks').description('list, write and check suites');
tasks
  .command('list')
  .description('list the built-in suites')
  .action(lazily(async () => (await import('./tasks.ts')).listSuites));
tasks
  .command('new')
  .description('write a working starter suite')
  .argument('[path]', 'a YAML file or a folder', 'my-suite.yaml')
  .action(lazily(async () => (await import('./tasks.ts')).newSuite));
tasks
  .command('check')
  .description('prove suites sound, without a model')
  .argument('[suite...]', 'names, files or folders (default: the built-in suites)')
  .action(lazily(async () => (await import('./tasks.ts')).checkSuites));

// `bakeoff trials | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    printError(process.env.BAKEOFF_DEBUG && error instanceof Error ? String(error.stack) : messageOf(error));
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
