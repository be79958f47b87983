import type { Calibration } from '#shared/calibration';
import { type CacheOptions, predictCeiling, predictMiB } from '#shared/memory-prediction';
import type { ModelInfo } from '#shared/model';
import { cacheTypesIn, flagValue } from '../serving/llama-arguments.ts';

/** For a model that does not say what it was trained to. */
const LONGEST = 2 ** 20;

/** What the metadata says of a model under some flags, with no load. */
export class Forecast {
  readonly longest: number;
  private readonly model: ModelInfo;
  private readonly options: Omit<CacheOptions, 'context'>;

  constructor(model: ModelInfo, args: readonly string[]) {
    const overridden = /\.context_length=int:(\d+)/.exec(args.join(' '))?.[1];
    this.longest = Number(overridden) || model.trainedContext || LONGEST;
    this.model = { ...model, trainedContext: this.longest };
    const ubatch = Number(flagValue(args, 'ubatch')) || undefined;
    this.options = { ...cacheTypesIn(args), slots: 1, ubatch, swaFull: args.includes('--swa-full') };
  }

  readonly predictMiB = (context: number): number => predictMiB(this.model, { ...this.options, context });

  ceiling(budgetMiB: number): ReturnType<typeof predictCeiling> {
    return predictCeiling(this.model, budgetMiB, this.options);
  }

  /** The smaller cache types that would reach further in the memory that `ceiling` takes now. */
  withSmallerCache(ceiling: number): Calibration['withSmallerCache'] {
    let toBeat = ceiling;
    return (['q8_0', 'q4_0'] as const).flatMap((cacheType) => {
      const options = { ...this.options, cacheTypeK: cacheType, cacheTypeV: cacheType };
      const { tokens } = predictCeiling(this.model, this.predictMiB(ceiling), options);
      if (tokens <= toBeat) return [];
      toBeat = tokens;
      return [{ cacheType, ceiling: tokens }];
    });
  }
}
