import { type Cause, causeSchema, outcomeOf } from '#shared/causes';
import { sumBy } from '#shared/collections';
import { shorten } from '#shared/format';
import { tryParseJson } from '#shared/json';
import { argumentsOf, type Trace } from '#shared/trace';
import type { Dimension, Verdict } from '#shared/verdict';
import { verdictOf } from '../../scoring/verdicts.ts';
import type { Sample } from './log-schema.ts';

const WORDS = new Map(Object.entries({ c: 1, p: 0.5, i: 0, n: 0, yes: 1, true: 1, no: 0, false: 0 }));
const LIMITS = new Map<unknown, Cause>([
  ['message', 'step-limit'],
  ['turn', 'step-limit'],
  ['token', 'token-limit'],
  ['time', 'time-limit'],
  ['working', 'time-limit'],
  ['context', 'context-filled'],
]);

/** The Home Assistant voice benchmark's checks, which it gives only in its explanation. The first that failed is the cause. */
const VOICE_CHECKS: [written: string, Dimension, Cause][] = [
  ['format_valid', 'format', 'malformed-call'],
  ['no_hallucinated_tools', 'noInventedTools', 'wrong-tool'],
  ['call_count', 'callCount', 'missing-call'],
  ['tool_name', 'toolName', 'wrong-tool'],
  ['args', 'arguments', 'wrong-arguments'],
  ['response_type', 'responseType', 'low-score'],
];

/** Full marks is a pass, less is a fail, and an error or no score is unmeasured. */
export function judge(sample: Sample, trace: Trace, scorer: string | null, fullMarks: number): Verdict {
  const given = Object.entries(sample.scores ?? (sample.score ? { [scorer ?? 'score']: sample.score } : {}));
  const score = given.find(([name]) => name === scorer)?.[1];
  const scores = given
    .map(([name, { value = null, explanation }]) => ({ scorer: name, value, explanation: explanation ?? undefined }))
    .sort((a, b) => Number(b.scorer === scorer) - Number(a.scorer === scorer));
  const step = trace.steps.length > 0 ? trace.steps.length - 1 : null;
  // A log that Bakeoff exported names its own causes.
  const stated = causeSchema.safeParse(sample.metadata?.bakeoff?.cause).data;
  const verdict = (cause: Cause | null, summary: string): Verdict => ({
    ...verdictOf(stated && outcomeOf(stated) === outcomeOf(cause) ? stated : cause, summary, step),
    scores,
  });
  if (sample.error) return verdict('outside-error', shorten(sample.error, 600));
  const marks = marksOf(score?.value, fullMarks);
  const written = shorten(JSON.stringify(score?.value ?? null), 80);
  if (!score || marks === null)
    return verdict('not-scored', written === 'null' ? 'It has no score.' : `Its score, ${written}, is not a mark.`);
  if (marks > fullMarks)
    throw new Error(
      `${scorer} gave it ${written}, which is over full marks of ${fullMarks}. Give the top of its scale as full marks (--full-marks)`,
    );

  const checks = VOICE_CHECKS.flatMap(([name, dimension, cause]) => {
    const mark = score.explanation?.match(`\n  [CI] ${name}: ([CI])`)?.[1];
    return mark ? { dimension, cause, isRight: mark === 'C' } : [];
  });
  const [expected, got] = [sample.target, score.answer].map((side) =>
    checks.length > 0 && typeof side === 'string' ? (tryParseJson(side) ?? side) : side,
  );
  const failed = checks.find(({ isRight }) => !isRight)?.cause;
  const cause = failed === 'missing-call' ? causeOfCount(expected, got) : failed;
  const result =
    marks === fullMarks
      ? verdict(null, '')
      : verdict(causeOfEnding(sample, trace) ?? cause ?? 'low-score', `${scorer} gave it ${written}.`);
  if (result.outcome === 'fail' && expected && got)
    result.differences = [
      { at: checks.length > 0 ? 'calls' : 'answer', expected, got: isNothing(got) ? undefined : got },
    ];
  const marked = checks.map(({ dimension, isRight }) => [dimension, isRight ? 'right' : 'wrong'] as const);
  return { ...result, dimensions: { ...result.dimensions, ...Object.fromEntries(marked) } };
}

/** A score with several parts is their mean, so it has full marks only where all do. */
function marksOf(value: unknown, fullMarks: number): number | null {
  if (typeof value === 'number') return value;
  if (value === null || value === undefined) return null;
  if (typeof value === 'object') {
    const parts = Object.values(value).flatMap((part) => marksOf(part, fullMarks) ?? []);
    if (parts.length === 0) return null;
    return parts.find((part) => part > fullMarks) ?? sumBy(parts, (part) => part) / parts.length;
  }
  const text = (typeof value === 'string' ? value : JSON.stringify(value)).trim().toLowerCase();
  const share = WORDS.get(text);
  if (share !== undefined) return share * fullMarks;
  return text !== '' && Number.isFinite(Number(text)) ? Number(text) : null;
}

function causeOfEnding({ limit }: Sample, { steps }: Trace): Cause | undefined {
  const reply = steps.at(-1)?.reply;
  if (reply?.finishReason === 'length') return 'output-cap';
  return reply?.calls.some((call) => !argumentsOf(call)) ? 'malformed-call' : LIMITS.get(limit?.type);
}

function causeOfCount(expected: unknown, got: unknown): Cause {
  if (isNothing(got)) return 'no-call';
  if (isNothing(expected)) return 'unwanted-call';
  return Array.isArray(expected) && Array.isArray(got) && got.length > expected.length ? 'extra-call' : 'missing-call';
}

function isNothing(calls: unknown): boolean {
  return Array.isArray(calls) && calls.length === 0;
}
