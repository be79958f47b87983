import { z } from 'zod';
import { formatList, plural } from './format.ts';

/** What came of playing scripted replies through the engine. */
export const selfCheckSchema = z.object({
  /** The build, Node and sandbox that it holds for. */
  key: z.string(),
  node: z.string(),
  /** Null where the probes that need one were not run. */
  sandbox: z.string().nullable(),
  passed: z.int(),
  notRun: z.int(),
  failures: z.array(z.object({ probe: z.string(), message: z.string() })),
});

export type SelfCheck = z.infer<typeof selfCheckSchema>;

/** Goes wherever the results go. Null unless a probe failed. */
export function selfCheckWarning(check: SelfCheck | null): string | null {
  if (!check?.failures.length) return null;
  return `Bakeoff failed its own self-check, so these scores may be wrong. ${describeSelfCheck(check)}`;
}

export function describeSelfCheck(check: SelfCheck | null): string {
  if (!check) return 'Not recorded.';
  const { node, sandbox, passed, notRun, failures } = check;
  const means = formatList([`Node ${node}`, ...(sandbox ? [sandbox] : [])]);
  return [
    `${passed} of ${plural(passed + failures.length, 'probe')} passed, with ${means}.`,
    ...(notRun > 0 ? [`${notRun} more need the sandbox and were not run.`] : []),
    ...failures.map(({ probe, message }) => `FAILED "${probe}": ${message}`),
  ].join(' ');
}
