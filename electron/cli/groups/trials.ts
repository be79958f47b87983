import type { Command } from 'commander';
import { formatOption, ID, lazily, repeated, wholeNumber } from '../options.ts';

export function addTrialCommands(program: Command): void {
  program.commandsGroup('Trials and triage:');
  program
    .command('trials')
    .description('list trials')
    .argument(...ID)
    .addOption(formatOption('text', 'jsonl', 'csv'))
    .option('--contestant <name>', 'may be given more than once', repeated)
    .option('--suite <name>')
    .option('--domain <name>')
    .option('--case <id>')
    .option('--run <n>', 'from 1', wholeNumber(1))
    .option('--outcome <outcome>', 'pass, fail or unmeasured; may be given more than once', repeated)
    .option('--cause <cause>', 'such as wrong-tool')
    .option('--tag <owner>', 'model, harness, mixed, any or none')
    .option('--suggestion <owner>', 'model, harness, mixed, any or none')
    .option('--rule <rule>', 'the rule behind the suggestion, such as key-suspect')
    .option('--search <words>', 'all of them, in the prompt or in what the model said and did')
    .action(lazily(async () => (await import('../trials.ts')).trials));
  program
    .command('show')
    .description("print one trial's trace and verdict")
    .argument('<trial>', 'an id from `bakeoff trials`', wholeNumber(1))
    .option('--raw', 'print the requests and replies as they were sent')
    .option('--json', 'print JSON')
    .option('--atif', "print it as an ATIF trajectory, which Harbor's tools read")
    .option('--curl <step>', "print a step's request as a curl command, without the key", wholeNumber(1))
    .action(lazily(async () => (await import('../show.ts')).show));
  program
    .command('tag')
    .description('say whose fault trials were; the recorded score never moves')
    .argument('[trial...]', 'ids from `bakeoff trials`')
    .option('--owner <owner>', 'model, harness or mixed')
    .option('--kind <kind>', 'such as answer-key, scorer or wrong-tool')
    .option('--note <text>')
    .option('--accept', 'tag each trial as its suggestion says')
    .option('--clear', 'take their tags off')
    .option('--undo [id]', "undo a bakeoff's last tagging (default: latest)")
    .action(lazily(async () => (await import('../tag.ts')).tag));
  program
    .command('rescore')
    .description('judge every trial again by its suite as it is now; only changed prompts need a model')
    .argument(...ID)
    .option('--dry-run', 'print what would change, and change nothing')
    .option('--no-run', 'leave trials that must run again for `resume`')
    .action(lazily(async () => (await import('../rescore.ts')).rescore));
  program
    .command('logs')
    .description("print the servers' logs")
    .argument(...ID)
    .option('--contestant <name>', 'may be given more than once', repeated)
    .option('--tail <n>', 'only the last lines of each', wholeNumber(1))
    .action(lazily(async () => (await import('../logs.ts')).logs));
}
