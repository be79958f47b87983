import { GGMLQuantizationType as Type } from '@huggingface/gguf';

/** How many values a block of each tensor type holds, and in how many bytes. */
const BLOCKS: Record<number, [values: number, bytes: number]> = {
  [Type.F32]: [1, 4],
  [Type.F16]: [1, 2],
  [Type.BF16]: [1, 2],
  [Type.Q4_0]: [32, 18],
  [Type.Q4_1]: [32, 20],
  [Type.Q5_0]: [32, 22],
  [Type.Q5_1]: [32, 24],
  [Type.Q8_0]: [32, 34],
  [Type.Q2_K]: [256, 84],
  [Type.Q3_K]: [256, 110],
  [Type.Q4_K]: [256, 144],
  [Type.Q5_K]: [256, 176],
  [Type.Q6_K]: [256, 210],
  [Type.IQ1_S]: [256, 50],
  [Type.IQ1_M]: [256, 56],
  [Type.IQ2_XXS]: [256, 66],
  [Type.IQ2_XS]: [256, 74],
  [Type.IQ2_S]: [256, 82],
  [Type.IQ3_XXS]: [256, 98],
  [Type.IQ3_S]: [256, 110],
  [Type.IQ4_NL]: [32, 18],
  [Type.IQ4_XS]: [256, 136],
  [Type.TQ1_0]: [256, 54],
  [Type.TQ2_0]: [256, 66],
  [Type.MXFP4]: [32, 17],
};

/** A type that is not listed counts one bit for each value, so that a whole file is never called truncated. */
export function tensorBytes(type: number, values: number): number {
  const [blockValues, blockBytes] = BLOCKS[type] ?? [8, 1];
  return Math.floor(values / blockValues) * blockBytes;
}
