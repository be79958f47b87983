import { Z_95 } from './interval.ts';

/** Wilson's 95% score interval for a share. With nothing counted it is the whole scale. */
export function wilson(count: number, of: number): { low: number; high: number } {
  if (of === 0) return { low: 0, high: 1 };
  const z2 = Z_95 ** 2;
  const centre = (count + z2 / 2) / (of + z2);
  const half = (Z_95 * Math.sqrt((count * (of - count)) / of + z2 / 4)) / (of + z2);
  return { low: count === 0 ? 0 : centre - half, high: count === of ? 1 : centre + half };
}
