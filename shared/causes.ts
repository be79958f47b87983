import { z } from 'zod';

/** What the model itself did wrong. */
const failures = {
  'wrong-tool': 'Called the wrong tool',
  'wrong-arguments': 'Called the right tool with wrong arguments',
  'wrong-answer': 'Gave a wrong answer',
  'no-call': 'Made no call where one was needed',
  'missing-call': 'Made only some of the calls',
  'extra-call': 'Made more calls than were asked for',
  'unwanted-call': 'Acted where it should only have replied',
  'call-as-text': 'Wrote its call as text',
  'call-in-reasoning': 'Left its call inside its reasoning',
  'malformed-call': 'Produced output that could not be parsed',
  'empty-reply': 'Replied with nothing',
  'false-done': 'Claimed to have done what it had not',
  'no-code': 'Replied with no program',
  'wrong-output': 'Its program printed the wrong output',
  'code-error': 'Its program crashed',
  'code-limit': 'Its program ran past a limit',
  'checks-failed': 'Left the work unfinished or wrong',
  'wrong-route': 'Did not go about it as asked',
  'forbidden-tool': 'Used a tool that was ruled out',
  'wrong-format': 'Ignored how the reply was to be written',
  'gate-broken': 'Broke a trust gate',
  'output-cap': 'Was cut off by the output cap',
  runaway: 'Kept repeating itself',
  'step-limit': 'Ran out of steps',
  'token-limit': 'Ran out of tokens',
  'time-limit': 'Ran past the time limit',
  'low-score': 'Got less than full marks',
  'context-filled': 'Filled its context',
} as const;

/** Why the model never had a fair try. */
const obstacles = {
  'load-failed': 'The model did not load',
  'out-of-memory': 'The server ran out of memory',
  'server-unreachable': 'The server could not be reached',
  'server-error': 'The server failed',
  'server-timeout': 'The server went silent',
  'server-busy': 'The server stayed busy',
  'cache-full': "The server's shared cache was full",
  'key-refused': 'The server refused the key',
  'request-rejected': 'The server rejected the request',
  'template-rejected': 'The chat template rejected the messages',
  'tools-dropped': 'The chat template left out the tools',
  'context-exceeded': 'The prompt did not fit the context',
  'prompt-truncated': 'The server silently cut the prompt',
  'sandbox-missing': 'There is no sandbox to run code in',
  'program-missing': 'A check or an agent needs a program that is not installed',
  'agent-missing': "The contestant's agent was not found",
  'agent-failed': "The contestant's agent ended before it asked the model",
  'not-observable': "The case needs Bakeoff's own harness",
  'outside-error': 'The harness that ran it reported an error',
  'not-scored': 'The harness that ran it gave no score',
  'harness-fault': 'Bakeoff itself was at fault',
} as const;

export const causeDescriptions = { ...failures, ...obstacles };
export type Cause = keyof typeof causeDescriptions;
export const causeSchema = z.enum(Object.keys(causeDescriptions) as Cause[]);

export const outcomeSchema = z.enum(['pass', 'fail', 'unmeasured']);
export type Outcome = z.infer<typeof outcomeSchema>;

export function outcomeOf(cause: Cause | null): Outcome {
  if (cause === null) return 'pass';
  return cause in failures ? 'fail' : 'unmeasured';
}

/** Faults of the moment: the same request may well succeed later. Nothing the model wrote is among them. */
export const transientCauses: readonly Cause[] = [
  'server-unreachable',
  'server-error',
  'server-timeout',
  'server-busy',
  'cache-full',
  'out-of-memory',
];

/** Obstacles that can go away without the contestant's identity changing. */
export const mendableCauses: ReadonlySet<Cause | null> = new Set<Cause>([
  ...transientCauses,
  'load-failed',
  'key-refused',
  'sandbox-missing',
  'program-missing',
  'harness-fault',
  'outside-error',
  'not-scored',
]);

export const faultSchema = z.object({ cause: causeSchema, message: z.string() });
export type Fault = z.infer<typeof faultSchema>;
