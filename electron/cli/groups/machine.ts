import { type Command, Option } from 'commander';
import { lazily } from '../options.ts';

export function addMachineCommands(program: Command): void {
  program.commandsGroup('This machine:');
  program
    .command('doctor')
    .description('check this machine, and give the fix for each problem')
    .option('--json', 'print JSON')
    .action(lazily(async () => (await import('../doctor.ts')).doctor));
  program
    .command('setup')
    .description('install llama-server, unless a suitable one is here')
    .option('--llama-swap', 'install llama-swap as well')
    .option('--update', 'install the newest build even so')
    .action(lazily(async () => (await import('../setup.ts')).setup));

  const swap = program.command('llama-swap').description('read and write llama-swap configs, and free its VRAM');
  swap
    .command('models')
    .description("list a config's models, with their aliases, groups and filters")
    .argument('<config>')
    .option('--json', 'print JSON')
    .action(lazily(async () => (await import('../llama-swap.ts')).listSwapModels));
  swap
    .command('config')
    .description('print a config for the calibrated models, or a diff against your own')
    .argument('[file]')
    .addOption(
      new Option('--context <rule>', "the fair context, the strict minimum, or each model's ceiling")
        .choices(['fair', 'strict', 'ceiling'])
        .default('fair'),
    )
    .option('--apply', 'write the change, and keep a backup')
    .action(lazily(async () => (await import('../llama-swap.ts')).writeConfig));
  swap
    .command('unload')
    .description('have a running llama-swap unload its models')
    .argument('[address]', 'default: that of the llama-swap that holds VRAM')
    .option('--key-env <variable>', 'the environment variable that holds its key')
    .action(lazily(async () => (await import('../llama-swap.ts')).unload));
}
