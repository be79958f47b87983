import type { Activity, Calibration, Probe } from '#shared/calibration';
import { formatCount, plural } from '#shared/format';
import { fitting, nextSize, type SearchSpace } from './next-size.ts';
import type { LoadedServer, Prober, Refusal } from './prober.ts';

/** A larger context that takes this much less VRAM than a smaller one has put something elsewhere. */
const SPILL_MIB = 256;
/** Shared memory is several times slower than VRAM. */
const COLLAPSE = 4;

export interface Search extends SearchSpace {
  isOnGpu: boolean;
  shouldFill: () => boolean;
  onActivity?: (activity: Activity) => void;
  onProbe?: (probe: Probe) => void;
}

export type Found = Pick<Calibration, 'ceiling' | 'limit' | 'loads' | 'loadOnly' | 'usedMiB' | 'probes'>;

/** The largest context that holds. Small sizes are filled too: that is quick, and shows how much a fill adds. */
export async function findCeiling(prober: Prober, search: Search): Promise<Found> {
  const trail: Trail = { probes: [], fastest: 0 };
  const { probes } = trail;
  for (let context; (context = nextSize(search, probes)) !== null;) {
    search.onActivity?.({ doing: 'loading', context });
    const probe = await probeAt(context, prober, search, trail);
    probes.push(probe);
    search.onProbe?.(probe);
  }
  const best = fitting(probes).at(-1);
  const ceiling = best?.context ?? 0;
  const isTrained =
    ceiling >= search.longest || probes.some(({ verdict, given }) => verdict === 'capped' && given === ceiling);
  return {
    ceiling,
    limit: isTrained ? 'trained' : 'memory',
    loads: probes.length,
    loadOnly: best?.isFilled === false,
    usedMiB: best?.usedMiB ?? null,
    probes,
  };
}

interface Trail {
  probes: Probe[];
  /** Tokens a second at the start of a fill. */
  fastest: number;
}

async function probeAt(context: number, prober: Prober, search: Search, trail: Trail): Promise<Probe> {
  const server = await prober(context);
  if ('verdict' in server) return { context, given: null, loadedMiB: null, usedMiB: null, isFilled: false, ...server };
  try {
    const { given, usedMiB } = server;
    const loaded = { context, given, loadedMiB: usedMiB, usedMiB, isFilled: false, detail: null };
    const refusal = judgeLoad(context, server, search, trail.probes);
    if (refusal || !search.shouldFill()) return { ...loaded, verdict: 'fits', ...refusal };

    const fill = await server.fill((progress) => search.onActivity?.({ doing: 'filling', context, ...progress }));
    const filled = { ...loaded, usedMiB: Math.max(usedMiB, fill.peakMiB), isFilled: fill.ending === 'filled' };
    if (typeof fill.ending === 'object') return { ...filled, ...fill.ending };
    if (filled.usedMiB > search.budgetMiB) return { ...filled, verdict: 'over-budget' };
    const speed = fill.earlyTokensPerSecond ?? trail.fastest;
    if (search.isOnGpu && speed * COLLAPSE < trail.fastest) {
      const detail = `It read ${formatCount(speed)} tokens a second, down from ${formatCount(trail.fastest)}.`;
      return { ...filled, verdict: 'spilled', detail };
    }
    trail.fastest = Math.max(trail.fastest, speed);
    return { ...filled, verdict: 'fits' };
  } finally {
    await server.unload();
  }
}

function judgeLoad(context: number, server: LoadedServer, search: Search, earlier: Probe[]): Refusal | null {
  const { given, trainedContext, missingLayers, usedMiB } = server;
  if (given < context) {
    const verdict = given >= (trainedContext ?? Infinity) ? 'capped' : 'shrunk';
    return { verdict, detail: `The server gave ${formatCount(given)}.` };
  }
  if (missingLayers > 0) return { verdict: 'spilled', detail: `${plural(missingLayers, 'layer')} went to the CPU.` };
  if (usedMiB > search.budgetMiB) return { verdict: 'over-budget', detail: null };
  const smaller = fitting(earlier).at(-1)?.loadedMiB ?? 0;
  if (search.isOnGpu && usedMiB < smaller - SPILL_MIB) {
    return { verdict: 'spilled', detail: 'It took less VRAM than a smaller context did.' };
  }
  return null;
}
