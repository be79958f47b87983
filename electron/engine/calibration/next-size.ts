import type { Probe } from '#shared/calibration';
import { CONTEXT_STEP } from '#shared/memory-prediction';

export interface SearchSpace {
  budgetMiB: number;
  /** The trained length. */
  longest: number;
  /** From the model's metadata. It may be far off. */
  predictMiB: (context: number) => number;
}

/** A load that runs out of memory measures nothing, so until a slope is measured, a token is taken to cost this many times its prediction. */
const CAUTION = 5;
/** More than a token costs in nearly any model. */
const DEAREST_TOKEN_MIB = 1;
const FIRST_SIZE = 4096;
/** Under the promised 3%, which leaves room for error in the line. */
const CLOSE_ENOUGH = 0.98;
const PROMISED_LOADS = 4;
/** How far two readings of the same load differ. */
const NOISE_MIB = 6;

/** The context to load next, or null once the largest that fits is close enough to the ceiling. */
export function nextSize(space: SearchSpace, probes: readonly Probe[]): number | null {
  const fits = fitting(probes);
  const best = fits.at(-1);
  const floor = best?.context ?? 0;
  const refused = probes.filter(({ verdict, context }) => verdict !== 'fits' && context > floor);
  const top = Math.min(space.longest, ...refused.map(largestLeftOpenBy));
  if (floor >= top || (refused.length > 0 && floor >= top * CLOSE_ENOUGH)) return null;
  const within = (size: number): number =>
    size >= top ? top : Math.min(top, Math.max(roundDown(floor) + CONTEXT_STEP, roundDown(size)));

  const last = probes.at(-1);
  const line = measuredLine(probes);
  if (last?.given && last.given === top && (last.usedMiB ?? 0) <= space.budgetMiB) return top;
  if (!best) return within(last ? Math.min(FIRST_SIZE, top / 16) : firstSize(space));
  const roomMiB = space.budgetMiB - (best.usedMiB ?? 0);
  if (!line) {
    const cautious = reach(space, floor, roomMiB / CAUTION);
    // A prediction that misses even the size just loaded is no guide, and only a load that fits measures anything.
    const isBlind = (best.usedMiB ?? 0) > 2 * space.predictMiB(floor);
    const sure = isBlind ? floor + roomMiB / DEAREST_TOKEN_MIB : Infinity;
    if (refused.length > 0) return within(Math.min(cautious, sure, floor + (top - floor) / 4));
    // A fill this close to the trained length would take nearly as long as the one that settles it.
    return within(cautious > top * 0.8 ? top : cautious);
  }

  const aim = line.mebibytesPerToken > 0 ? floor + roomMiB / line.mebibytesPerToken : Infinity;
  if (aim < top && (floor >= aim * CLOSE_ENOUGH || aim < floor + CONTEXT_STEP)) return null;
  // One last step is not worth a fifth load.
  if (aim < top && probes.length >= PROMISED_LOADS && aim < floor + 2 * CONTEXT_STEP) return null;
  // Where a step is a large share of the ceiling, rounding down to one is margin enough.
  const share = aim > 64 * CONTEXT_STEP ? 0.997 : 1;
  const safe = share * (floor + roomMiB / line.steepest);
  if (aim >= top && top === space.longest && floor >= top * CLOSE_ENOUGH) return top;
  const surprises = refused.filter(({ context }) => context * CLOSE_ENOUGH <= aim).length;
  if (surprises === 0) return within(safe);
  // The line promised a size that failed. A near miss is the usual reason; after that only halving is left.
  return within(surprises === 1 ? Math.min(safe, top * (CLOSE_ENOUGH + 0.005)) : (floor + top) / 2);
}

interface Line {
  mebibytesPerToken: number;
  /** The most that noise in the readings leaves possible. */
  steepest: number;
}

/** Through the two measurements nearest the ceiling that differ by more than noise. Null until there are two. */
export function measuredLine(probes: readonly Probe[]): Line | null {
  const best = fitting(probes).at(-1);
  if (!best) return null;
  const lines = probes
    .filter(({ verdict, usedMiB }) => verdict === 'fits' || (verdict === 'over-budget' && usedMiB !== null))
    .filter(({ context }) => context !== best.context)
    .map((other) => {
      // A load that was never filled is compared with the other as it was before its fill.
      const figure = best.isFilled && other.isFilled ? 'usedMiB' : 'loadedMiB';
      const run = other.context - best.context;
      const riseMiB = Math.max(0, Math.sign(run) * ((other[figure] ?? 0) - (best[figure] ?? 0)));
      return { riseMiB, span: Math.abs(run) };
    })
    .sort((a, b) => a.span - b.span);
  const line = lines.find(({ riseMiB }) => riseMiB > 4 * NOISE_MIB) ?? lines.at(-1);
  return line
    ? { mebibytesPerToken: line.riseMiB / line.span, steepest: (line.riseMiB + NOISE_MIB) / line.span }
    : null;
}

/** Smallest first. */
export function fitting(probes: readonly Probe[]): Probe[] {
  return probes.filter(({ verdict }) => verdict === 'fits').sort((a, b) => a.context - b.context);
}

function firstSize(space: SearchSpace): number {
  const roomMiB = space.budgetMiB - space.predictMiB(0) * 1.1;
  const cautious = reach(space, 0, roomMiB / CAUTION);
  return cautious >= space.longest ? cautious : Math.min(FIRST_SIZE, Math.max(cautious / 2, 2 * CONTEXT_STEP));
}

/** The context that `extraMiB` more than `from` is predicted to buy. */
function reach({ predictMiB, longest }: SearchSpace, from: number, extraMiB: number): number {
  const allowed = predictMiB(from) + extraMiB;
  let size = from;
  while (size < longest && predictMiB(size + CONTEXT_STEP) <= allowed) size += CONTEXT_STEP;
  return size;
}

function largestLeftOpenBy({ context, given }: Probe): number {
  return given !== null && given < context ? given : roundDown(context - 1);
}

function roundDown(size: number): number {
  return Math.floor(size / CONTEXT_STEP) * CONTEXT_STEP;
}
