import type { Command } from 'commander';
import { ID, lazily } from '../options.ts';

export function addBakeoffCommands(program: Command): void {
  program.commandsGroup('Bakeoffs:');
  program
    .command('list')
    .description('list the bakeoffs')
    .option('--json', 'print JSON')
    .action(lazily(async () => (await import('../list.ts')).list));
  program
    .command('rename')
    .description('rename a bakeoff')
    .argument('<id>')
    .argument('<name>')
    .action(lazily(async () => (await import('../manage.ts')).rename));
  program
    .command('duplicate')
    .description("copy a bakeoff's contestants, cases and settings, without its trials")
    .argument(...ID)
    .action(lazily(async () => (await import('../manage.ts')).duplicate));
  program
    .command('delete')
    .description('delete a bakeoff, and give its space back')
    .argument('<id>')
    .option('--yes', 'really do it')
    .action(lazily(async () => (await import('../manage.ts')).remove));
}
