import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

export interface EngineProcess {
  url: string;
  /** False for an engine that was already serving, which outlives the window. */
  endsWithShell: boolean;
  /** Resolves to its last words if it fails. An engine that was already serving is not watched. */
  crashed: Promise<string>;
  stop: () => Promise<void>;
}

/** Starts the engine as a child, or learns the address of the one already serving this data folder. */
export async function startEngine(appPath: string): Promise<EngineProcess> {
  // The launcher names the Node that it ran on. A packaged app has only its own.
  const node = process.env.BAKEOFF_NODE ?? process.execPath;
  const child = spawn(node, [join(appPath, 'bin', 'bakeoff.js'), 'serve', '--for-shell'], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    windowsHide: true,
  });
  const said = text(child.stderr);
  const closed = once(child, 'close');
  const crashed = new Promise<string>((resolve, reject) => {
    closed.then(
      async () => child.exitCode !== 0 && resolve((await said).trim() || `It ended with ${child.signalCode}.`),
      reject,
    );
  });
  const [url = '', kind] = await Promise.race([
    once(createInterface({ input: child.stdout }), 'line').then(([line]) => String(line).split(' ')),
    crashed.then((reason) => Promise.reject(new Error(reason))),
  ]);
  return {
    url,
    endsWithShell: kind !== 'attached',
    crashed,
    // The engine ends when its input closes, which also happens if the shell is killed.
    async stop() {
      child.stdin.destroy();
      await closed;
    },
  };
}
