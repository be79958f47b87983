import type { Calibration, ModelForecast } from '#shared/calibration';
import { type CacheOptions, predictCeiling, predictMiB } from '#shared/memory-prediction';
import type { ModelInfo } from '#shared/model';
import { cacheTypesIn, flagValue } from '../serving/llama-arguments.ts';

/** For a model that does not say what it was trained to. */
const LONGEST = 2 ** 20;
const CURVE_POINTS = 16;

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

  summary(budgetMiB: number): Omit<ModelForecast, 'name' | 'path'> {
    const { tokens, limit } = this.ceiling(budgetMiB);
    const end = Math.min(this.longest, Math.max(4096, tokens * 1.2));
    const curve = Array.from({ length: CURVE_POINTS + 1 }, (_unused, index) => {
      const context = Math.round((end * index) / CURVE_POINTS);
      return { context, usedMiB: this.predictMiB(context) };
    });
    return { ceiling: tokens, limit, withSmallerCache: this.withSmallerCache(tokens), curve };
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
