import { z } from 'zod';

/** The rules by which tool-call cases are played and judged. Other benchmarks' rules are settings of these. */
export const scoringSchema = z.strictObject({
  requests: z
    .enum(['until-done', 'one'])
    .default('until-done')
    .describe('"one": no call is run, and the first reply is judged as it stands, even if it was cut short.'),
  pairing: z
    .enum(['best', 'first-fit'])
    .default('best')
    .describe('"first-fit": each expected call in turn takes the first call that fits it.'),
  arguments: z
    .enum(['by-meaning', 'python-text', 'python-types'])
    .default('by-meaning')
    .describe(
      '"python-text" compares values as Python prints them and ignores extra ones. "python-types" takes a list of allowed values for each, wants exact types and fails extra ones.',
    ),
  malformed_calls: z
    .enum(['fail', 'repair', 'void-reply'])
    .default('fail')
    .describe(
      '"repair" reads arguments as Inspect AI does. "void-reply": a reply with one bad call counts as having none.',
    ),
  text: z.enum(['judged', 'ignored']).default('judged').describe("Whether the reply's text can fail a case."),
  response_type: z
    .enum(['from-key', 'stated'])
    .default('from-key')
    .describe('"stated": the case\'s `must_call` decides it, for every key alike.'),
  marks: z
    .enum(['nearest-key', 'first-key'])
    .default('nearest-key')
    .describe(
      '"first-key": a failure is marked against `expect`, and a missing call also counts against the name and the arguments.',
    ),
});

export type Scoring = z.infer<typeof scoringSchema>;

const OWN_RULES = scoringSchema.parse({});

export function scoringOf({ scoring }: { scoring?: Scoring }): Scoring {
  return scoring ?? OWN_RULES;
}
