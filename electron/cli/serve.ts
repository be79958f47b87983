import { once } from 'node:events';
import { findRunningEngine, serveEngine } from '#api/server';
import { print, printNote } from './output.ts';
import { interruption } from './signals.ts';

/** With `forShell`, the desktop shell is the parent: an engine already serving will do, and ours ends with the shell. */
export async function serve(options: { port?: number; forShell?: boolean }): Promise<void> {
  const running = options.forShell && (await findRunningEngine());
  if (running) return print(`${running} attached`);
  const stopped = once(interruption(), 'abort');
  const engine = await serveEngine(options.port);
  print(engine.url);
  if (!options.forShell)
    printNote(
      `Open that address in a browser. From another machine: ssh -L ${engine.port}:127.0.0.1:${engine.port} HOST`,
    );
  await Promise.race([stopped, ...(options.forShell ? [once(process.stdin.resume(), 'end')] : [])]);
  await engine.close();
  if (options.forShell) process.stdin.destroy();
}
