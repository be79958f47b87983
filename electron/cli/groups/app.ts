import { type Command, Option } from 'commander';
import { lazily, wholeNumber } from '../options.ts';

export function addAppCommands(program: Command): void {
  program.commandsGroup('The app:').helpCommand('help [command]', "print a command's options");
  program
    .command('open')
    .description('open the app, as `bakeoff` alone does')
    .action(lazily(async () => (await import('../open.ts')).open));
  program
    .command('serve')
    .description('serve the app on loopback, and print its address')
    .option('--port <port>', 'default: 7413, or any that is free', wholeNumber(0, 65_535))
    .addOption(new Option('--for-shell').hideHelp())
    .action(lazily(async () => (await import('../serve.ts')).serve));
}
