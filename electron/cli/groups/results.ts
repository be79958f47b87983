import type { Command } from 'commander';
import { formatOption, ID, lazily } from '../options.ts';

export function addResultCommands(program: Command): void {
  program.commandsGroup('Results:');
  program
    .command('report')
    .description('print the standings, with the method and every configuration')
    .argument(...ID)
    .addOption(formatOption('text', 'json', 'markdown', 'html', 'csv'))
    .option('--out <file>', 'write it to this file, whose extension stands for --format')
    .action(lazily(async () => (await import('../report.ts')).report));

  program
    .command('compare')
    .description('compare two contestants, in one bakeoff or across two')
    .argument('<a>', "a contestant's name, ID:NAME, or a bakeoff's id")
    .argument('<b>', 'the same')
    .addOption(formatOption('text', 'json'))
    .action(lazily(async () => (await import('../compare.ts')).compare));
}
