interface Ceiling {
  ceiling: number;
  limit: 'memory' | 'trained';
}

/**
 * The largest context that a group can share; null if none of them loads. A model that memory holds to under half of
 * it keeps its own ceiling instead of lowering everyone's, so long as such models are at most half of the group.
 */
export function fairContext(models: readonly Ceiling[], isStrict = false): number | null {
  const rising = models.filter(({ ceiling }) => ceiling > 0).sort((a, b) => a.ceiling - b.ceiling);
  const mayBeShared = ({ ceiling: shared }: Ceiling, below: number): boolean =>
    below <= (isStrict ? 0 : rising.length / 2) &&
    rising.slice(0, below).every(({ ceiling, limit }) => limit === 'memory' && ceiling < shared / 2);
  return rising.findLast(mayBeShared)?.ceiling ?? null;
}
