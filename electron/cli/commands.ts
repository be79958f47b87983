import { Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { CACHE_TYPES } from '#shared/cache-types';
import { EXPORT_FORMATS } from '#shared/export-formats';
import { suiteKinds } from '#shared/suite/browsing';
import { formatOption, lazily, repeated, wholeNumber } from './options.ts';

export const program = new Command('bakeoff')
  .description('Run and inspect bakeoffs of local LLM agents.')
  .version(manifest.version)
  .showSuggestionAfterError()
  .addHelpText('after', '\nStart with `bakeoff demo`, which needs no model.')
  .configureHelp({
    subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim(),
  })
  .exitOverride();

const ID = ['[id]', 'a bakeoff', 'latest'] as const;
const UNLOAD_SWAP = ['--unload-llama-swap', 'first unload the models of a llama-swap that holds VRAM'] as const;

program.commandsGroup('The app:').helpCommand('help [command]', "print a command's options");
program
  .command('open')
  .description('open the app, as `bakeoff` alone does')
  .action(lazily(async () => (await import('./open.ts')).open));
program
  .command('serve')
  .description('serve the app on loopback, and print its address')
  .option('--port <port>', 'default: 7413, or any that is free', wholeNumber(0, 65_535))
  .addOption(new Option('--for-shell').hideHelp())
  .action(lazily(async () => (await import('./serve.ts')).serve));

program.commandsGroup('Running:');
program
  .command('demo')
  .description('run a simulated bakeoff, with no model')
  .action(lazily(async () => (await import('./run.ts')).demo));
program
  .command('run')
  .description('run a bakeoff file')
  .argument('<file>')
  .option('--into <id>', 'add only what is new to this bakeoff')
  .option('--limit <n>', 'run this many cases of each suite, evenly spaced', wholeNumber(1))
  .option(...UNLOAD_SWAP)
  .action(lazily(async () => (await import('./run.ts')).run));
program
  .command('resume')
  .description('finish a bakeoff that was paused, cancelled or interrupted')
  .argument(...ID)
  .option('--more-runs <n>', 'add this many runs', wholeNumber(1, 1000))
  .option(...UNLOAD_SWAP)
  .action(lazily(async () => (await import('./run.ts')).resume));
program
  .command('pause')
  .description('stop a run once its trials in flight have finished')
  .argument(...ID)
  .action(lazily(async () => (await import('./stop.ts')).pause));
program
  .command('cancel')
  .description('stop a run at once')
  .argument(...ID)
  .action(lazily(async () => (await import('./stop.ts')).cancel));

program.commandsGroup('Bakeoffs:');
program
  .command('list')
  .description('list the bakeoffs')
  .option('--json', 'print JSON')
  .action(lazily(async () => (await import('./list.ts')).list));
program
  .command('rename')
  .description('rename a bakeoff')
  .argument('<id>')
  .argument('<name>')
  .action(lazily(async () => (await import('./manage.ts')).rename));
program
  .command('duplicate')
  .description("copy a bakeoff's contestants, cases and settings, without its trials")
  .argument(...ID)
  .action(lazily(async () => (await import('./manage.ts')).duplicate));
program
  .command('delete')
  .description('delete a bakeoff, and give its space back')
  .argument('<id>')
  .option('--yes', 'really do it')
  .action(lazily(async () => (await import('./manage.ts')).remove));

program.commandsGroup('Results:');
program
  .command('report')
  .description('print the standings, with the method and every configuration')
  .argument(...ID)
  .addOption(formatOption('text', 'json', 'markdown', 'html', 'csv'))
  .option('--out <file>', 'write it to this file, whose extension stands for --format')
  .action(lazily(async () => (await import('./report.ts')).report));

program
  .command('compare')
  .description('compare two contestants, in one bakeoff or across two')
  .argument('<a>', "a contestant's name, ID:NAME, or a bakeoff's id")
  .argument('<b>', 'the same')
  .addOption(formatOption('text', 'json'))
  .action(lazily(async () => (await import('./compare.ts')).compare));

program.commandsGroup('Other tools and machines:');
program
  .command('import')
  .description('bring in results from elsewhere, and print the new id')
  .argument('<path...>', 'Inspect AI logs or folders of them, Harbor jobs, bundles, or CSV files of results')
  .option('--model <name>', 'the model behind logs that do not name theirs (default: their folder)')
  .option('--scorer <name>', "the scorer that decides a pass (default: each log's first)")
  .option('--full-marks <n>', 'the score that is a pass (default: 1)', wholeNumber(1))
  .action(lazily(async () => (await import('./import.ts')).importResults));
program
  .command('export')
  .description('write a bakeoff for another machine or another tool')
  .argument(...ID)
  .addOption(new Option('--format <format>', 'what to write').choices(Object.keys(EXPORT_FORMATS)).default('bundle'))
  .requiredOption('--out <path>', 'a file for a bundle, else a folder')
  .action(lazily(async () => (await import('./export.ts')).exportTo));
program
  .command('confirm')
  .description('show what a bakeoff from a bundle would run, contact and read, and allow it')
  .argument(...ID)
  .option('--yes', 'allow it without asking')
  .action(lazily(async () => (await import('./confirm.ts')).confirmImported));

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
  .action(lazily(async () => (await import('./trials.ts')).trials));
program
  .command('show')
  .description("print one trial's trace and verdict")
  .argument('<trial>', 'an id from `bakeoff trials`', wholeNumber(1))
  .option('--raw', 'print the requests and replies as they were sent')
  .option('--json', 'print JSON')
  .option('--atif', "print it as an ATIF trajectory, which Harbor's tools read")
  .option('--curl <step>', "print a step's request as a curl command, without the key", wholeNumber(1))
  .action(lazily(async () => (await import('./show.ts')).show));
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
  .action(lazily(async () => (await import('./tag.ts')).tag));
program
  .command('rescore')
  .description('judge every trial again by its suite as it is now; needs no model')
  .argument(...ID)
  .option('--dry-run', 'print what would change, and change nothing')
  .option('--no-run', 'leave trials that must run again for `resume`')
  .action(lazily(async () => (await import('./rescore.ts')).rescore));
program
  .command('logs')
  .description("print the servers' logs")
  .argument(...ID)
  .option('--contestant <name>', 'may be given more than once', repeated)
  .option('--tail <n>', 'only the last lines of each', wholeNumber(1))
  .action(lazily(async () => (await import('./logs.ts')).logs));

program.commandsGroup('Models:');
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
  .action(lazily(async () => (await import('./calibrate.ts')).calibrateFiles));

program
  .command('qualify')
  .description("take a bakeoff file's contestants through the stages of qualification")
  .argument('<file>')
  .option('--json', 'print JSON')
  .option('--fresh', 'start anew, even if the same qualification was interrupted')
  .option(...UNLOAD_SWAP)
  .action(lazily(async () => (await import('./qualify.ts')).qualify));
const qualification = program.command('qualification').description('read, pack and verify a qualification');
qualification
  .command('show')
  .description('print its funnel and scorecards')
  .argument(...ID)
  .option('--json', 'print JSON')
  .action(lazily(async () => (await import('./qualify.ts')).showQualification));
qualification
  .command('packet')
  .description('write its evidence packet')
  .argument(...ID)
  .option('--out <file>', 'default: qualification-ID.zip')
  .action(lazily(async () => (await import('./qualify.ts')).packet));
qualification
  .command('verify')
  .description("check a packet's files, and recompute its scorecards; needs no model")
  .argument('<packet>')
  .option('--json', 'print JSON')
  .action(lazily(async () => (await import('./qualify.ts')).verify));

program.commandsGroup('This machine:');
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

const swap = program.command('llama-swap').description('read and write llama-swap configs, and free its VRAM');
swap
  .command('models')
  .description("list a config's models, with their aliases, groups and filters")
  .argument('<config>')
  .option('--json', 'print JSON')
  .action(lazily(async () => (await import('./llama-swap.ts')).listSwapModels));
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
  .action(lazily(async () => (await import('./llama-swap.ts')).writeConfig));
swap
  .command('unload')
  .description('have a running llama-swap unload its models')
  .argument('[address]', 'default: that of the llama-swap that holds VRAM')
  .option('--key-env <variable>', 'the environment variable that holds its key')
  .action(lazily(async () => (await import('./llama-swap.ts')).unload));

program.commandsGroup('Suites:');
const tasks = program.command('tasks').description('list, write and check suites');
tasks
  .command('list')
  .description('list the built-in suites')
  .action(lazily(async () => (await import('./tasks.ts')).listSuites));
tasks
  .command('new')
  .description('write a working starter suite')
  .argument('[path]', 'a YAML file or a folder', 'my-suite.yaml')
  .addOption(new Option('--kind <kind>', 'what its cases test').choices(suiteKinds).default('tool-call'))
  .action(lazily(async () => (await import('./tasks.ts')).newSuite));
tasks
  .command('from-home')
  .description('write a starter suite about your own Home Assistant devices')
  .option('--url <url>', "Home Assistant's address")
  .option('--token-env <name>', 'the variable that holds a long-lived access token')
  .addOption(new Option('--states <file>', 'a saved reply of /api/states').conflicts(['url', 'tokenEnv']))
  .requiredOption('--out <dir>', 'the folder to write')
  .action(lazily(async () => (await import('./tasks-from-home.ts')).fromHome));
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
  .option('--seconds <n>', 'time for the tests', wholeNumber(1, 3600), 300)
  .action(lazily(async () => (await import('./tasks-from-commit.ts')).fromCommit));
tasks
  .command('check')
  .description('prove suites sound, without a model')
  .argument('[suite...]', 'names, files or folders (default: the built-in suites)')
  .action(lazily(async () => (await import('./tasks.ts')).checkSuites));
