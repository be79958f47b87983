import { type Command, Option } from 'commander';
import { EXPORT_FORMATS } from '#shared/export-formats';
import { ID, lazily, wholeNumber } from '../options.ts';

export function addExchangeCommands(program: Command): void {
  program.commandsGroup('Other tools and machines:');
  program
    .command('import')
    .description('bring in results from elsewhere, and print the new id')
    .argument('<path...>', 'Inspect AI logs or folders of them, Harbor jobs, bundles, or CSV files of results')
    .option('--model <name>', 'the model behind logs that do not name theirs (default: their folder)')
    .option('--scorer <name>', "the scorer that decides a pass (default: each log's first)")
    .option('--full-marks <n>', 'the score that is a pass (default: 1)', wholeNumber(1))
    .action(lazily(async () => (await import('../import.ts')).importResults));
  program
    .command('export')
    .description('write a bakeoff for another machine or another tool')
    .argument(...ID)
    .addOption(new Option('--format <format>', 'what to write').choices(Object.keys(EXPORT_FORMATS)).default('bundle'))
    .requiredOption('--out <path>', 'a file for a bundle, else a folder')
    .action(lazily(async () => (await import('../export.ts')).exportTo));
  program
    .command('confirm')
    .description('show what a bakeoff from a bundle would run, contact and read, and allow it')
    .argument(...ID)
    .option('--yes', 'allow it without asking')
    .action(lazily(async () => (await import('../confirm.ts')).confirmImported));
}
