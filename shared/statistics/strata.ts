import type { Layout, Place, Weighting } from './table.ts';

/** One domain's evidence, as sums over its units. A unit has a value x and a weight a. */
export interface Stratum {
  domain: number;
  /** The domain's weight in the whole, on any scale. */
  weight: number;
  cases: number;
  units: number;
  a: number;
  ax: number;
  aa: number;
  aax: number;
  aaxx: number;
  /** The part of `aaxx` that is run-to-run noise, which more runs would average away. */
  noise: number;
}

/** A weighting resolved to domain indexes. */
export type Weights = 'equal' | 'pooled' | number[];

export function resolveWeights(weighting: Weighting, layout: Layout): Weights {
  if (typeof weighting === 'string') return weighting;
  const given = new Map(Object.entries(weighting));
  return layout.domains.map(({ name }) => given.get(name) ?? 1);
}

export function weightOf(weights: Weights, domain: number): number {
  return typeof weights === 'string' ? 1 : (weights[domain] ?? 1);
}

/** Folds case values into strata. Cases must arrive in the layout's order. */
export class StrataBuilder {
  private readonly strata: Stratum[] = [];
  private readonly weights: Weights;
  private readonly pooled: boolean;
  private stratum: Stratum | null = null;
  private unit = -1;
  private unitWeight = 0;
  private unitSum = 0;
  private unitNoise = 0;

  constructor(weights: Weights) {
    this.weights = weights;
    this.pooled = weights === 'pooled';
  }

  /** `noise` is the variance that `value` owes to having few trials behind it. */
  add({ domain, unit }: Place, value: number, trials: number, noise = 0): void {
    if (unit !== this.unit) this.closeUnit();
    if (this.stratum?.domain !== domain) {
      const weight = weightOf(this.weights, domain);
      this.stratum = { domain, weight, cases: 0, units: 0, a: 0, ax: 0, aa: 0, aax: 0, aaxx: 0, noise: 0 };
      this.strata.push(this.stratum);
    }
    const weight = this.pooled ? trials : 1;
    this.stratum.cases++;
    this.unit = unit;
    this.unitWeight += weight;
    this.unitSum += weight * value;
    this.unitNoise += weight * weight * noise;
  }

  /** Only domains that were given a case have a stratum. */
  finish(): Stratum[] {
    this.closeUnit();
    return this.strata;
  }

  private closeUnit(): void {
    const { stratum, unitWeight } = this;
    if (!stratum || unitWeight === 0) return;
    const a = this.pooled ? unitWeight : 1;
    const scale = a / unitWeight;
    const ax = this.unitSum * scale;
    stratum.units++;
    stratum.a += a;
    stratum.ax += ax;
    stratum.aa += a * a;
    stratum.aax += a * ax;
    stratum.aaxx += ax * ax;
    stratum.noise += this.unitNoise * scale * scale;
    if (this.pooled) stratum.weight = stratum.a;
    this.unitWeight = 0;
    this.unitSum = 0;
    this.unitNoise = 0;
  }
}

/** A domain on its own, which has a score even where the headline gives it no weight. */
export function alone(stratum: Stratum): Stratum[] {
  return [{ ...stratum, weight: 1 }];
}

export function byDomain(strata: Stratum[]): Map<number, Stratum> {
  return new Map(strata.map((stratum) => [stratum.domain, stratum]));
}

/** The weighted sum of squared distances from `mean`. */
export function squaresAbout({ aa, aax, aaxx }: Stratum, mean: number): number {
  return Math.max(0, aaxx - 2 * mean * aax + mean ** 2 * aa);
}
