import { z } from 'zod';
import { harborOptionFields } from './suite/harbor.ts';

const path = z.string().trim().min(1);

export const haTiers = ['small', 'medium', 'large', 'enormous'] as const;

const formatReferenceSchema = z.discriminatedUnion(
  'format',
  [
    z.strictObject({
      format: z.literal('ha-voice'),
      path: path.describe('A clone of the benchmark, or one of its assembled case files.'),
      tier: z.string().trim().toLowerCase().pipe(z.enum(haTiers)).optional().describe('Default: small.'),
      wording: path.optional().describe("A clone or an Inspect log to take the benchmark's prompt and tools from."),
    }),
    z.strictObject({
      format: z.literal('bfcl'),
      path: path.describe('A question file, such as BFCL_v4_parallel.json.'),
    }),
    z.strictObject({
      format: z.literal('harbor'),
      path: path.describe('A Harbor or Terminal-Bench task folder, or a folder of them.'),
      ...harborOptionFields,
    }),
  ],
  { error: (issue) => (issue.code === 'invalid_union' ? 'Use "ha-voice", "bfcl" or "harbor".' : undefined) },
);

/** An item of a bakeoff file's `suites`. */
export const suiteReferenceSchema = z.union([path, formatReferenceSchema]);

export type FormatReference = z.infer<typeof formatReferenceSchema>;
export type SuiteReference = z.infer<typeof suiteReferenceSchema>;

const escaped = (text: string): string => text.replace(/[%?&+]/g, encodeURIComponent);

/** A reference as one line, such as `ha-voice:/src/benchmark?tier=small`. A bakeoff stores this form. */
export function sourceOf(reference: z.input<typeof suiteReferenceSchema>): string {
  if (typeof reference === 'string') return reference;
  const { format, path: where, ...options } = reference;
  const query = Object.entries<string | number | undefined>(options)
    .flatMap(([key, value]) => (value === undefined ? [] : `${key}=${escaped(String(value))}`))
    .sort();
  return `${format}:${escaped(where)}${query.length > 0 ? `?${query.join('&')}` : ''}`;
}

/** The inverse of `sourceOf`. */
export function referenceOf(source: string): SuiteReference {
  const [, format, where = '', query = ''] = /^([a-z-]+):([^?]+)(?:\?(.*))?$/s.exec(source) ?? [];
  const unescaped = (text: string): string => text.replace(/%(25|3F|26|2B)/g, decodeURIComponent);
  const options = query.split('&').flatMap((pair) => {
    const [, key, value] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
    return key && value ? [[key, unescaped(value)] as const] : [];
  });
  return (
    formatReferenceSchema.safeParse({ ...Object.fromEntries(options), format, path: unescaped(where) }).data ?? source
  );
}

/** The reference with each of its paths changed. */
export function withPaths(reference: FormatReference, change: (path: string) => string): FormatReference {
  const wording = 'wording' in reference && reference.wording;
  return { ...reference, path: change(reference.path), ...(wording && { wording: change(wording) }) };
}
