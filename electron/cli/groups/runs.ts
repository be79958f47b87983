import type { Command } from 'commander';
import { ID, lazily, UNLOAD_SWAP, wholeNumber } from '../options.ts';

export function addRunCommands(program: Command): void {
  program.commandsGroup('Running:');
  program
    .command('demo')
    .description('run a simulated bakeoff, with no model')
    .action(lazily(async () => (await import('../run.ts')).demo));
  program
    .command('run')
    .description('run a bakeoff file')
    .argument('<file>')
    .option('--into <id>', 'add only what is new to this bakeoff')
    .option('--limit <n>', 'run this many cases of each suite, evenly spaced', wholeNumber(1))
    .option(...UNLOAD_SWAP)
    .action(lazily(async () => (await import('../run.ts')).run));
  program
    .command('resume')
    .description('finish a bakeoff that was paused, cancelled or interrupted')
    .argument(...ID)
    .option('--more-runs <n>', 'add this many runs', wholeNumber(1, 1000))
    .option(...UNLOAD_SWAP)
    .action(lazily(async () => (await import('../run.ts')).resume));
  program
    .command('pause')
    .description('stop a run once its trials in flight have finished')
    .argument(...ID)
    .action(lazily(async () => (await import('../stop.ts')).pause));
  program
    .command('cancel')
    .description('stop a run at once')
    .argument(...ID)
    .action(lazily(async () => (await import('../stop.ts')).cancel));
}
