import { z } from 'zod';

export const ownerSchema = z.enum(['model', 'harness', 'mixed']);
export type Owner = z.infer<typeof ownerSchema>;

const harnessKinds = ['answer-key', 'scorer', 'prompt', 'template', 'stop-rule', 'tool', 'server'] as const;
const modelKinds = [
  'wrong-tool',
  'wrong-arguments',
  'wrong-answer',
  'no-call',
  'unwanted-call',
  'false-done',
  'format',
  'loop',
] as const;
const kindSchema = z.enum([...harnessKinds, ...modelKinds, 'other']);
export const tagKinds = kindSchema.options;
export type TagKind = z.infer<typeof kindSchema>;

export const LONGEST_NOTE = 10_000;

/** A person's judgement of whose fault a trial was. It sits beside the verdict and never changes it. */
export const tagSchema = z.object({
  owner: ownerSchema,
  kind: kindSchema.nullable().default(null),
  note: z.string().max(LONGEST_NOTE).nullable().default(null),
});
export type Tag = z.infer<typeof tagSchema>;

/** One entry in a trial's history of tags. The newest is in force; a null tag takes the last one off. */
export interface TagEntry {
  /** Unique across machines, so that histories can be merged. */
  uid: string;
  at: number;
  tag: Tag | null;
}

/** The rules that make suggestions, in the order of the queue, each with the kind of tag that it leads to. */
export const suggestionRules = {
  'key-suspect': { label: 'Key suspect', kind: 'answer-key' },
  'form-only': { label: 'Differs only in form', kind: 'scorer' },
  'canned-prose': { label: 'Written by the harness', kind: 'template' },
  'stray-call': { label: 'Right call, wrong place', kind: 'template' },
  'repeated-error': { label: 'Same tool error again', kind: 'tool' },
  limit: { label: 'Stopped by a limit', kind: 'stop-rule' },
  'slow-pass': { label: 'Passed, in many steps', kind: 'tool' },
  'no-fair-try': { label: 'No fair try', kind: 'server' },
  loop: { label: 'Runaway or loop', kind: 'loop' },
  'wrong-stray-call': { label: 'Wrong call, wrong place', kind: 'format' },
} as const satisfies Record<string, { label: string; kind: TagKind }>;
export type RuleName = keyof typeof suggestionRules;
export const ruleNames = Object.keys(suggestionRules) as RuleName[];

export const suggestionSchema = z.object({ owner: ownerSchema, reason: z.string(), rule: z.enum(ruleNames) });
export type Suggestion = z.infer<typeof suggestionSchema>;

export function acceptedTag({ owner, rule }: Pick<Suggestion, 'owner' | 'rule'>): Tag {
  return { owner, kind: suggestionRules[rule].kind, note: null };
}

/** An owner, any owner, or the lack of one. */
export const ownerFilterSchema = z.enum([...ownerSchema.options, 'any', 'none']);
