import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { NOT_COMPARABLE } from '#shared/bakeoff';
import { formatList } from '#shared/format';
import { type FormatReference, haTiers } from '#shared/suite-reference';
import type { ToolCallCase } from '#shared/suite/tool-call';
import { InputError } from '../../../errors.ts';
import type { Converted } from '../converted.ts';
import { describeInventory } from './inventory.ts';
import { assemble, ASSEMBLED, findTier, readAssembled } from './tiers.ts';
import { hasSource, readWording, standInWording } from './wording.ts';

type Reference = Extract<FormatReference, { format: 'ha-voice' }>;

const MUST_CALL = new Map<string, ToolCallCase['must_call']>([
  ['action_done', 'something'],
  [
    'query_response',
    ['HassGetState', 'HassClimateGetTemperature', 'HassGetWeather', 'HassGetCurrentTime', 'HassGetCurrentDate'],
  ],
  ['text_response', 'nothing'],
  ['error', 'nothing'],
  ['clarification', 'nothing'],
]);

export function recogniseHaVoice(path: string): Reference[] {
  if (!statSync(path).isDirectory()) return ASSEMBLED.test(path) ? [{ format: 'ha-voice', path }] : [];
  return haTiers.filter((tier) => findTier(path, tier)).map((tier) => ({ format: 'ha-voice', path, tier }));
}

/** One tier of the Home Assistant voice benchmark, judged by that benchmark's rules. */
export function readHaVoice(reference: Reference): Converted {
  const { path } = reference;
  const found = locateTier(reference);
  const isAssembled = !statSync(found).isDirectory();
  const { cases, inventoryFiles, caseFiles } = isAssembled ? readAssembled(found) : assemble(found);
  const tier = basename(found).replace(ASSEMBLED, '');
  if (reference.tier && !tier.startsWith(reference.tier)) {
    throw new InputError(
      `${path} holds the ${tier} tier, not ${reference.tier}. Remove \`tier\`, or name the clone's folder.`,
    );
  }
  const wordingPath = reference.wording ?? [path, dirname(path), dirname(dirname(path))].find(hasSource);
  const { opening, closing, tools, files } = wordingPath ? readWording(wordingPath) : standInWording();
  // The sample data has other alternatives than the tier of the same name, and so other scores.
  const isSample = basename(dirname(found)) === 'sample_test_data';
  // The warning is part of the name and the domain, so that no table, chart or export can drop it.
  const name = `ha-voice-${tier}${isSample ? '-sample' : ''}${wordingPath ? '' : NOT_COMPARABLE}`;
  return {
    suite: {
      name,
      domain: name,
      kind: 'tool-call',
      description: wordingPath
        ? `The Home Assistant voice benchmark's ${tier} tier, with its own prompt, tools and scoring rules.`
        : "Not comparable with the benchmark's results: the prompt and tool descriptions are Bakeoff's. Set `wording` to a clone or an Inspect log.",
      system: [opening, describeInventory(inventoryFiles), '', closing].join('\n'),
      tools,
      tool_choice: 'auto',
      scoring: {
        requests: 'one',
        pairing: 'first-fit',
        arguments: 'python-text',
        malformed_calls: 'repair',
        text: 'ignored',
        response_type: 'stated',
        marks: 'first-key',
      },
      cases: cases.map(({ id, utterance, metadata, ...keys }) => ({
        id,
        prompt: utterance,
        tags: [metadata?.intent_type, metadata?.complexity].flatMap((tag) => tag || []),
        note: metadata?.notes,
        must_call: MUST_CALL.get(keys.expected_response_type),
        expect: { calls: keys.expected_tool_calls },
        alternatives: keys.alternative_expected_tool_calls?.map(({ tool_calls: calls, quality }) => ({
          calls,
          quality,
        })),
      })),
    },
    places: cases.map(({ place }) => place),
    files: [...inventoryFiles, ...caseFiles, ...files],
  };
}

function locateTier({ path, tier = 'small' }: Reference): string {
  const found = statSync(path).isDirectory() ? findTier(path, tier) : path;
  if (found) return found;
  const others = haTiers.filter((each) => findTier(path, each));
  const fix =
    others.length > 0
      ? `It has ${formatList(others)}.`
      : 'Name a clone of the benchmark, which has a test_data folder.';
  throw new InputError(`${path} has no ${tier} tier. ${fix}`);
}
