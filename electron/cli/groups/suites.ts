import { type Command, Option } from 'commander';
import { COMMIT_TEST_SECONDS, suiteKinds } from '#shared/suite/browsing';
import { lazily, repeated, wholeNumber } from '../options.ts';

export function addSuiteCommands(program: Command): void {
  program.commandsGroup('Suites:');
  const tasks = program.command('tasks').description('list, write and check suites');
  tasks
    .command('list')
    .description('list the built-in suites')
    .action(lazily(async () => (await import('../tasks.ts')).listSuites));
  tasks
    .command('new')
    .description('write a working starter suite')
    .argument('[path]', 'a YAML file or a folder', 'my-suite.yaml')
    .addOption(new Option('--kind <kind>', 'what its cases test').choices(suiteKinds).default('tool-call'))
    .action(lazily(async () => (await import('../tasks.ts')).newSuite));
  tasks
    .command('from-home')
    .description('write a starter suite about your own Home Assistant devices')
    .option('--url <url>', "Home Assistant's address")
    .option('--token-env <name>', 'the variable that holds a long-lived access token')
    .addOption(new Option('--states <file>', 'a saved reply of /api/states').conflicts(['url', 'tokenEnv']))
    .requiredOption('--out <dir>', 'the folder to write')
    .action(lazily(async () => (await import('../tasks-from-home.ts')).fromHome));
  tasks
    .command('from-commit')
    .description('make a suite from a past fix in a git repository')
    .argument('<repo>')
    .argument('<rev>', 'the commit that made the fix')
    .requiredOption('--test <command>', 'a shell command that fails before the fix and passes after it')
    .option('--out <folder>', 'default: case-REV')
    .option('--request <file>', "the request, in place of the commit's message")
    .option('--tests <pattern>', 'which files are tests; may be given more than once', repeated)
    .option('--mount <folder>', 'a folder that the tests need; may be given more than once', repeated)
    .option('--seconds <n>', 'time for the tests', wholeNumber(1, 3600), COMMIT_TEST_SECONDS)
    .action(lazily(async () => (await import('../tasks-from-commit.ts')).fromCommit));
  tasks
    .command('check')
    .description('prove suites sound, without a model')
    .argument('[suite...]', 'names, files or folders (default: the built-in suites)')
    .action(lazily(async () => (await import('../tasks.ts')).checkSuites));
}
