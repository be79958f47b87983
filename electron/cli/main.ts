import { CommanderError } from 'commander';
import { InputError, messageOf } from '#engine/errors';
import { program } from './commands.ts';
import { printError } from './output.ts';

// `bakeoff trials | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

// V8 lets garbage grow to four times what is in use, which takes a long run past 300 MB. Setting a flag discards
// its cache of compiled code, so short commands are spared.
const SHORT_COMMAND_MS = 500;
setTimeout(
  () => process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=50'),
  SHORT_COMMAND_MS,
).unref();

try {
  const args = process.argv.slice(2);
  await program.parseAsync(args.length > 0 ? args : ['open'], { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    printError(process.env.BAKEOFF_DEBUG && error instanceof Error ? String(error.stack) : messageOf(error));
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
