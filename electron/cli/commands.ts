import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addAppCommands } from './groups/app.ts';
import { addBakeoffCommands } from './groups/bakeoffs.ts';
import { addModelCommands } from './groups/models.ts';
import { addExchangeCommands } from './groups/exchange.ts';
import { addResultCommands } from './groups/results.ts';
import { addRunCommands } from './groups/runs.ts';
import { addSuiteCommands } from './groups/suites.ts';
import { addMachineCommands } from './groups/machine.ts';
import { addTrialCommands } from './groups/trials.ts';

export const program = new Command('bakeoff')
  .description('Run and inspect bakeoffs of local LLM agents.')
  .version(manifest.version)
  .showSuggestionAfterError()
  .addHelpText('after', '\nStart with `bakeoff demo`, which needs no model.')
  .configureHelp({
    subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim(),
  })
  .exitOverride();

addAppCommands(program);
addRunCommands(program);
addBakeoffCommands(program);
addResultCommands(program);
addExchangeCommands(program);
addTrialCommands(program);
addModelCommands(program);
addMachineCommands(program);
addSuiteCommands(program);
