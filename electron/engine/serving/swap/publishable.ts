import { dirname, isAbsolute, win32 } from 'node:path';
import type { Configuration } from '#shared/configuration';
import { isJsonObject, type JsonObject, tryParseJson } from '#shared/json';
import type { Filters, SwapChoice } from '#shared/llama-swap';
import { fingerprint } from '../../hash.ts';
import { weightsDigest } from '../../models/weights-digest.ts';
import { withoutKey } from '../http.ts';
import { portableArguments } from '../llama-arguments.ts';
import { splitCommand, valueOf, withoutFlags } from './command-words.ts';
import type { SwapEntry } from './config.ts';
import {
  ALIAS_FLAGS,
  commandOf,
  CONTEXT_FLAGS,
  KEY_FLAGS,
  MODEL_FLAGS,
  slotsSplitting,
  weightsOf,
} from './upstream-command.ts';
import { asWritten, variablesIn, withValues } from './variables.ts';

const SECRET_FLAGS = [...KEY_FLAGS, '-hft', '--hf-token', '--ssl-key-file'];
export const PLUMBING_FLAGS = [...SECRET_FLAGS, ...MODEL_FLAGS, ...ALIAS_FLAGS, '--host', '--port'];
const SECRET_NAME = /(key|token|secret|password|authorization)$/i;
const INNER_PATH = /[=:,\s](?:\/(?!\/)|~|[A-Za-z]:\\)/;
const SERVER_VARIABLE = /^(LLAMA_ARG_(?!HOST=|PORT=|MODEL=)|LLAMA_CHAT_|GGML_|CUDA_VISIBLE_DEVICES=)/;

const isSecretAssignment = (word: string): boolean => SECRET_NAME.test(/^([\w-]+)=/.exec(word)?.[1] ?? '');

/** The part of an identity that the config gives. It needs no load, and holds no key, path or variable's value. */
export async function identityOf(
  entry: SwapEntry,
  signal: AbortSignal,
): Promise<Pick<Configuration, 'sha256' | 'args' | 'filters'>> {
  const weights = weightsOf(entry);
  const { variables, flags } = await publishedWords(entry);
  return {
    sha256: weights && (await weightsDigest(weights, signal)),
    args: [...variables, ...flags],
    filters: shownFilters(entry.filters, withoutValues),
  };
}

/** The variables and flags that shape an entry's server, with each file named by its content. */
export async function publishedWords(entry: SwapEntry): Promise<{ variables: string[]; flags: string[] }> {
  const portable = async (word: string): Promise<string> => {
    if (isSecretAssignment(word)) return `${word.split('=')[0]}=[key]`;
    const value = withValues(word);
    const [named = value] = await portableArguments({ args: [value], base: entry.folder });
    if (named !== value) return named;
    // A whole command in one word, as after `sh -c`, may hold anything.
    return INNER_PATH.test(word) || (/key|token=/i.test(word) && word.includes(' '))
      ? `text:${fingerprint(value)}`
      : withoutValues(word);
  };
  return {
    variables: await Promise.all(entry.env.filter((line) => SERVER_VARIABLE.test(line)).map(portable)),
    flags: await Promise.all(withoutFlags(splitCommand(entry.cmd).slice(1), PLUMBING_FLAGS).map(portable)),
  };
}

/** The keys that are written out in an entry or its config. */
export function keysIn({ cmd, env, keys }: SwapEntry): string[] {
  const words = [...splitCommand(cmd), ...env];
  return [
    ...keys,
    ...SECRET_FLAGS.flatMap((flag) => valueOf(words, [flag])?.split(',') ?? []),
    ...words.filter(isSecretAssignment).map((word) => word.slice(word.indexOf('=') + 1)),
  ];
}

/** Needs no variable to be set. */
export function choiceOf({ id, name, cmd, group, filters }: SwapEntry): SwapChoice {
  const words = splitCommand(cmd);
  const file = valueOf(words, [...MODEL_FLAGS, '-hf', '--hf-repo']);
  return {
    name,
    aliasOf: name === id ? null : id,
    file: file ? asWritten(win32.basename(file)) : null,
    context: Math.floor(Number(valueOf(words, CONTEXT_FLAGS)) / slotsSplitting(words)) || null,
    group,
    filters: shownFilters(filters, asWritten),
  };
}

/** Takes the config's keys, folders and variables' values out of a line of log. */
export function censorFor(entry: SwapEntry | null, key: string | null): (line: string) => string {
  const words = entry ? [...commandOf(entry), ...entry.env.map(withValues)] : [];
  const variables = variablesIn(JSON.stringify(entry));
  const keys = [key, ...(entry ? keysIn(entry) : [])];
  const paths = words.map((word) => word.replace(/^[\w-]+=/, '')).filter((word) => isAbsolute(word));
  const hidden = [
    ...variables.map((name) => [process.env[name] ?? '', `\${env.${name}}`] as const),
    ...[...paths.map((path) => dirname(path)), entry?.folder ?? ''].map((folder) => [folder, '…'] as const),
  ]
    .filter(([text]) => text.length > 5)
    .sort(([a], [b]) => b.length - a.length);
  return (line) =>
    hidden
      .reduce((text, [found, shown]) => text.replaceAll(found, () => shown), keys.reduce<string>(withoutKey, line))
      .replace(/(?<=^|[\s'"=])(?:[A-Za-z]:)?[\\/][^\s'"]*(?=[\\/][^\s'"\\/]+\.gguf)/g, '…');
}

/** llama-swap fills in variables before it parses, so one that is a whole value may be a number. */
export function realFilters({ strip, set }: Filters): Filters {
  const real = (text: string): unknown => {
    const value = withValues(text);
    return /^\$\{env\.\w+\}$/.test(asWritten(text)) ? (tryParseJson(value) ?? value) : value;
  };
  return { strip: strip.map(withValues), set: mapTexts(set, real) };
}

function shownFilters({ strip, set }: Filters, show: (text: string) => string): Filters {
  return {
    strip: strip.map(show),
    set: mapTexts(set, (text, name) => (SECRET_NAME.test(name) ? '[key]' : show(text))),
  };
}

/** A hash stands for the values, so that changing one still changes the identity. */
function withoutValues(text: string): string {
  return variablesIn(text).length > 0 ? `${asWritten(text)}#${fingerprint(withValues(text)).slice(0, 8)}` : text;
}

function mapTexts(object: JsonObject, change: (text: string, name: string) => unknown): JsonObject {
  const map = (value: unknown, name: string): unknown => {
    if (Array.isArray(value)) return value.map((item) => map(item, name));
    if (isJsonObject(value)) return mapTexts(value, change);
    return typeof value === 'string' ? change(value, name) : value;
  };
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value, name)]));
}
