import { connectionFault } from '../chat.ts';
import { classifyError } from '../classify-error.ts';
import type { Endpoint } from '../http.ts';
import { explainLoadFailure, namesCause } from '../llama-log.ts';
import { CauseLost, repeatForCause } from '../repeat-load.ts';
import { ServerLost } from '../server.ts';
import { isUnknownModel, warmUp } from './swap-api.ts';

const NOT_LOADED = /exited prematurely|exited unexpectedly|failed to start|unable to start/i;

/**
 * Loads and warms a model, and returns how long that took. Throws ServerLost. llama-swap gives one message for every
 * failed load, so the cause comes from `readLog`.
 */
export function loadModel(...load: Parameters<typeof loadOnce>): Promise<number> {
  return repeatForCause(() => loadOnce(...load));
}

async function loadOnce(
  endpoint: Endpoint,
  model: string,
  readLog: () => Promise<readonly string[]>,
  signal: AbortSignal,
): Promise<number> {
  const startedAt = performance.now();
  const answer = await warmUp(endpoint, model, signal).catch((error: unknown) => {
    signal.throwIfAborted();
    throw new ServerLost(connectionFault(error));
  });
  const { status, text } = answer;
  if (status === 401 || status === 403) throw new ServerLost(classifyError(status, text));
  if (isUnknownModel(answer)) {
    throw new ServerLost({
      cause: 'request-rejected',
      message: `The running llama-swap has no model "${model}" of its own.`,
    });
  }
  if (status >= 500 && /health check timed out/i.test(text)) {
    await readLog();
    const message =
      'llama-swap gave up waiting for the model. Raise `healthCheckTimeout`, or check `proxy` and `checkEndpoint`.';
    throw new ServerLost({ cause: 'load-failed', message });
  }
  if (status >= 500 && (NOT_LOADED.test(text) || text === '')) throw explain(await readLog(), text);
  // Any other refusal is of this one request, and preflight judges those.
  return Math.round(performance.now() - startedAt);
}

function explain(log: readonly string[], reply: string): ServerLost {
  if (
    /exec: .*(not found|Permission denied)|no such file or directory"/i.test(`${log.join('\n')}\n${reply}`) ||
    /failed to start/.test(reply)
  ) {
    return new ServerLost({
      cause: 'load-failed',
      message: 'The program in its `cmd` cannot be run. Check that path.',
    });
  }
  const fault = explainLoadFailure(log, 'an error');
  if (!namesCause(log)) return new CauseLost(fault);
  if (fault.cause !== 'out-of-memory')
    return new ServerLost({ ...fault, message: fault.message.replace('`args`', 'its `cmd`') });
  const fix = 'Lower `-c` in its `cmd`; `bakeoff calibrate` finds the most that fits.';
  return new ServerLost({ ...fault, message: `The model and its context do not fit in memory. ${fix}` });
}
