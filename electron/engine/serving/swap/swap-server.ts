import { win32 } from 'node:path';
import type { Entry } from '#shared/bakeoff-file';
import type { Fault } from '#shared/causes';
import { type Configuration, settingDifferences } from '#shared/configuration';
import { formatCount, formatList } from '#shared/format';
import { describeHolder, filterNotices } from '#shared/llama-swap';
import { InputError } from '../../errors.ts';
import { keyOf } from '../endpoint-server.ts';
import type { Endpoint } from '../http.ts';
import { flagValue, sharesPool } from '../llama-arguments.ts';
import { explainCrash, gpuLayersIn } from '../llama-log.ts';
import type { Wishes } from '../managed-server.ts';
import { readFacts } from '../read-facts.ts';
import { type Server, type ServerFacts, type ServerHooks, ServerLost } from '../server.ts';
import { hostOf } from '../start-server.ts';
import { findSwapEntry, type SwapEntry } from './config.ts';
import { refuseDetour } from './detours.ts';
import { findHolders } from './holders.ts';
import { censorFor, identityOf } from './publishable.ts';
import { listedModels, rootOf, upstreamOf } from './swap-api.ts';
import { keyFor } from './swap-process.ts';
import { censoring, guestSession, ownSession, type SwapSession } from './swap-session.ts';
import { commandOf, isLlamaServer, weightsOf } from './upstream-command.ts';

/** llama-swap refuses more requests than this for one model, unless its config says otherwise. */
const DEFAULT_CONCURRENCY_LIMIT = 10;

/** A model behind a llama-swap, ours or someone else's, loaded and warm. Throws ServerLost. */
export async function startSwapServer(entry: Entry, wishes: Wishes, given: ServerHooks): Promise<Server> {
  const { swap, key, censor } = readMeans(entry);
  const hooks = { ...given, log: (line: string) => given.log(censor(line)) };
  const running = entry.url === undefined ? null : { url: entry.url, key };
  const model = swap?.name ?? entry.model ?? (await onlyModel(running, hooks.signal));
  const open = async (): Promise<SwapSession> => {
    if (running) await refuseDetour(running, model, swap !== null, hooks.signal);
    return (
      swap && !running
        ? ownSession(swap, { key: key ?? '', context: entry.context }, hooks)
        : guestSession({ url: entry.url ?? '', key }, model, hooks)
    ).catch(censoring(censor));
  };

  if (!running) for (const holder of await findHolders()) hooks.notice(describeHolder(holder));
  let session = await open();
  const report = (): Promise<ServerFacts> => readFacts(upstreamOf(session.endpoint, model), model, hooks.signal);
  try {
    const reported = await report();
    const facts = await factsOf(
      entry,
      swap,
      { ...reported, model, reported: reported.reported && censor(reported.reported) },
      hooks,
    );
    if (!running) facts.gpuLayers = gpuLayersIn(await session.readLog());
    noticeLimits(facts, wishes, hooks);

    let reload: Promise<Fault> | null = null;
    const reloadIfGone = async (fault: Fault): Promise<Fault> => {
      const isStuck = !running && fault.cause === 'server-timeout';
      // Reading the log first also gives llama-swap time to see that its server has ended.
      const log = await session.readLog();
      if (!isStuck && (await session.isReady())) return fault;
      hooks.notice('Its model had to be loaded again. The trials in flight were tried again.');
      await session.close();
      session = await open();
      if (settingDifferences({ ...reported, address: null }, { ...(await report()), address: null }).length > 0) {
        throw new ServerLost({ cause: 'server-error', message: 'The model came back with another configuration.' });
      }
      const crash = explainCrash(log, 'an error');
      return crash.cause === 'out-of-memory' ? crash : fault;
    };
    return {
      get endpoint() {
        return { ...session.endpoint, root: rootOf(upstreamOf(session.endpoint, model)) };
      },
      facts,
      loadMs: session.loadMs,
      memoryMiB: session.memoryMiB && (async () => (await session.memoryMiB?.()) ?? null),
      recover: (fault) =>
        fault.cause === 'server-busy' || fault.cause === 'cache-full'
          ? Promise.resolve(fault)
          : (reload ??= reloadIfGone(fault).then((understood) => {
              reload = null;
              return understood;
            })),
      stop: () => session.close(),
    };
  } catch (error) {
    await session.close();
    throw error;
  }
}

/** As much of an identity as can be read without a load. */
export async function configuredIdentity(
  entry: Entry,
  before: Configuration,
  signal: AbortSignal,
): Promise<Configuration> {
  if (!entry.llama_swap) return before;
  const { sha256, ...rest } = await identityOf(findSwapEntry(entry.llama_swap, entry.model), signal);
  return { ...before, ...rest, sha256: before.sha256 && (sha256 ?? before.sha256) };
}

/** The config was sound when the run began, but this contestant's turn may come hours later. */
function readMeans(entry: Entry): { swap: SwapEntry | null; key: string | null; censor: (text: string) => string } {
  try {
    const swap = entry.llama_swap ? findSwapEntry(entry.llama_swap, entry.model) : null;
    const key = keyOf(entry) ?? (swap && (!entry.url || swap.keys.length > 0) ? keyFor(swap) : null);
    return { swap, key, censor: censorFor(swap, key) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = error.message.replaceAll(entry.llama_swap ?? '\0', 'The llama-swap config');
    throw new ServerLost({ cause: 'load-failed', message });
  }
}

async function onlyModel(endpoint: Endpoint | null, signal: AbortSignal): Promise<string> {
  const [first, ...others] = endpoint ? (await listedModels(endpoint, signal)).map(({ id }) => id) : [];
  if (first && others.length === 0) return first;
  const names = formatList([first ?? '', ...others].slice(0, 12), 'or');
  throw new ServerLost({
    cause: 'request-rejected',
    message: `The llama-swap has several models. Set \`model\` to ${names}.`,
  });
}

async function factsOf(
  entry: Entry,
  swap: SwapEntry | null,
  reported: ServerFacts,
  hooks: ServerHooks,
): Promise<ServerFacts> {
  const limit = entry.url ? swap?.concurrencyLimit || DEFAULT_CONCURRENCY_LIMIT : Infinity;
  const facts = {
    ...reported,
    address: entry.url ?? null,
    context: reported.context ?? entry.context ?? null,
    slots: entry.url || reported.slots ? Math.min(reported.slots ?? limit, limit) : null,
  };
  if (!swap) {
    hooks.notice(
      'It is served by a llama-swap, whose filters can change sampling unseen. Name its config in `llama_swap` to have them read.',
    );
    return facts;
  }
  const identity = await identityOf(swap, hooks.signal);
  const words = commandOf(swap);
  // A running llama-swap may have read an older config, or be on a machine with other files.
  const file = win32.basename(weightsOf(swap) ?? '');
  const isSameFile = !entry.url || (hostOf(entry) === 'localhost' && reported.reported?.split(', ')[0] === file);
  const sha256 = isSameFile ? identity.sha256 : null;
  const isSplit = isLlamaServer(words) && flagValue(words, 'slots') !== undefined && !sharesPool(words);
  return {
    ...facts,
    ...identity,
    kind: 'llama-swap',
    sha256,
    reported: sha256 ? null : facts.reported,
    maySharePool: facts.maySharePool && !isSplit,
  };
}

function noticeLimits({ context, filters }: ServerFacts, wishes: Wishes, { notice }: ServerHooks): void {
  for (const text of filters ? filterNotices(filters) : []) notice(text);
  if (context !== null && context < wishes.context) {
    notice(
      `llama-swap runs it at a context of ${formatCount(context)} tokens, below the bakeoff's ${formatCount(wishes.context)}.`,
    );
  }
}
