import { expect, test } from 'vitest';
import { splitAtTellingPart } from '#shared/telling-part';

test.each([
  ['qwen-27b + aided', ['qwen-27b + plain', 'gemma + aided'], ['qwen-27b + ', 'aided']],
  ['Qwen3.6-UD-Q4_K_XL', ['Qwen3.6-UD-Q5_K_XL', 'Qwen3.8'], ['Qwen3.6-UD-', 'Q4_K_XL']],
  ['muse-30b', ['muse-30b-cold'], ['muse-', '30b']],
  ['muse-30b-cold', ['muse-30b'], ['muse-', '30b-cold']],
  ['hermes-4', ['gemma-4'], ['', 'hermes-4']],
  ['alone-here', [], ['', 'alone-here']],
])('%s among %j', (name, rivals, parts) => {
  expect(splitAtTellingPart(name, [name, ...rivals])).toEqual(parts);
});
