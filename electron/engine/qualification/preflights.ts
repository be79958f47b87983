import { outputCapOf } from '#shared/bakeoff-file';
import { type Fault, mendableCauses, outcomeOf } from '#shared/causes';
import { groupBy, sumBy } from '#shared/collections';
import { formatDuration, shorten } from '#shared/format';
import type { Harness } from '#shared/harness';
import type { Dossier, Probe } from '#shared/qualification/candidate';
import { REFERENCE_TURN, type Rules, type Stage, tiers } from '#shared/qualification/rules';
import { describeProbe } from '#shared/qualification/wording';
import type { Task } from '#shared/suite';
import { argumentsOf, emptyReply, requestAt, type Trace } from '#shared/trace';
import { preflight, type Subject } from '../runner/preflight.ts';
import { findStrayCall } from '../scoring/judge-text.ts';
import { estimateTokens, promptBytes } from '../serving/prompt-size.ts';
import { ServerLost } from '../serving/server.ts';
import { agentDefinitions } from '../trial/agent/prompt.ts';
import { promptOf } from '../trial/kinds.ts';
import { type Ask, messagesAfter, type Prompt, runTrial } from '../trial/loop.ts';
import { needOf, NEEDS, steerToolTurns } from './tool-turns.ts';

const PLAIN_CAP = 64;
const PLAIN_PROMPT = 'Say hello in one short sentence.';
const TOOL_PROMPT = 'Call the read_file tool with the path "README.md". Make the call now, and write nothing else.';
const BYTES_A_TOKEN = 4;

export type Finding = Partial<Pick<Dossier, 'failure' | 'layout' | 'turnSeconds'>>;

/** Sends single requests for one stage, and keeps each with its reply. */
export class Prober {
  readonly probes: Probe[] = [];

  constructor(
    readonly subject: Subject,
    private readonly stage: Stage,
  ) {}

  /** Throws ServerLost for a fault that may pass, since that is no finding about the candidate. */
  async send(label: string, prompt: Prompt, need: ReturnType<typeof needOf>, cap?: number): Promise<Probe> {
    const { entry, client, server, settings } = this.subject;
    const limitMs = entry.limits.seconds && entry.limits.seconds * 1000;
    const ask: Ask = (request) => client.ask(request, { limitMs });
    const outputTokens = cap ?? outputCapOf(entry);
    const trace = await runTrial(
      {
        ...prompt,
        isInert: true,
        run: () => Promise.reject(new Error('A probe runs no call.')),
        next: () => 'answered',
      },
      {
        ask: steerToolTurns(need, ask),
        settings: { ...settings, seed: 0, ...(cap && { max_tokens: cap }) },
        limits: { steps: 1, outputTokens, context: server.facts.context },
      },
    );
    if (typeof trace.ending === 'object' && mendableCauses.has(trace.ending.cause)) throw new ServerLost(trace.ending);
    const probe = { stage: this.stage, label, trace };
    this.probes.push(probe);
    return probe;
  }
}

/** The simplest requests there are: one user message, without tools and then with one. */
export async function enginePreflight(prober: Prober): Promise<Finding> {
  const asking = (content: string): Prompt['opening'] => [{ role: 'user', content }];
  const plain = await prober.send('No tools', { opening: asking(PLAIN_PROMPT), tools: [] }, null, PLAIN_CAP);
  const { text, reasoning } = plain.trace.steps[0]?.reply ?? emptyReply();
  // A reasoning model may spend so small a cap on thought, which still shows that it generates.
  if ((text + reasoning).trim() === '')
    return { failure: `It gave no reply to a request without tools. ${describeProbe(plain)}` };

  const tools = agentDefinitions(['read_file']);
  const tooled = await prober.send('Must call a tool', { opening: asking(TOOL_PROMPT), tools }, NEEDS.read);
  const reply = tooled.trace.steps[0]?.reply ?? emptyReply();
  if (reply.calls.some((call) => call.name === 'read_file' && argumentsOf(call))) return {};
  const what = findStrayCall(['read_file'], reply)?.summary ?? `What came back: ${shorten(describeProbe(tooled), 300)}`;
  const hint = prober.subject.server.facts.rendersTools === false ? ' Its chat template does not render tools.' : '';
  return { failure: `It made no native call when asked for one.${hint} ${what}` };
}

/** The longest real request of each layout, and one that carries a tool's result. */
export async function installedPreflight(prober: Prober, tasks: readonly Task[], rules: Rules): Promise<Finding> {
  const { subject } = prober;
  const refusal = await firstRefusal(prober, tasks, subject.entry.harness);
  if (refusal) {
    const layout = refusal.cause === 'template-rejected' ? await acceptedLayout(prober, tasks) : undefined;
    const remedy = layout
      ? ` It accepts the ${layout} layout: enter it again under a new name with \`harness: { layout: ${layout} }\`.`
      : '';
    const who = refusal.cause === 'template-rejected' ? 'Its chat template rejected' : 'Its server could not take';
    return { failure: `${who} a request that the trials send (${refusal.message}).${remedy}`, layout };
  }
  const turnSeconds = projectTurn(prober.probes.map(({ trace }) => trace));
  const longest = Math.max(...tiers.map((tier) => rules[tier].turn_seconds ?? Infinity));
  if (turnSeconds > longest) {
    const [projected, allowed] = [turnSeconds, longest].map((seconds) => formatDuration(seconds * 1000));
    return {
      failure: `A reference turn is projected to take ${projected}, and no tier allows over ${allowed}.`,
      turnSeconds,
    };
  }
  const fault = await preflight(subject, tasks);
  if (fault && mendableCauses.has(fault.cause)) throw new ServerLost(fault);
  return { failure: fault?.message ?? null, turnSeconds };
}

/** What the model itself gets wrong here is left for the trials to measure. */
async function firstRefusal(prober: Prober, tasks: readonly Task[], harness: Harness): Promise<Fault | null> {
  const sizeOf = ({ opening, tools }: Prompt): number => promptBytes({ messages: opening, tools });
  const openings = tasks
    .map((task) => ({ label: task.id, need: needOf(task), prompt: promptOf(task, harness) }))
    .sort((a, b) => sizeOf(a.prompt) - sizeOf(b.prompt));
  const layouts = groupBy(openings, ({ prompt }) => prompt.opening.map(({ role }) => role).join());
  const requests = [...layouts.values()].flatMap((alike) => alike.at(-1) ?? []);
  const reading = openings.find(({ need }) => need === NEEDS.read);
  if (reading)
    requests.push({ ...reading, label: `${reading.label}, after a result`, prompt: withResult(reading.prompt) });
  const suffix = harness === prober.subject.entry.harness ? '' : `, ${harness.layout} layout`;
  for (const { label, prompt, need } of requests) {
    const { ending } = (await prober.send(label + suffix, prompt, need)).trace;
    if (typeof ending === 'object' && outcomeOf(ending.cause) === 'unmeasured') return ending;
  }
  return null;
}

function withResult({ opening, tools }: Prompt): Prompt {
  // Some templates take only ids of nine letters and digits.
  const call = { id: 'probe0001', name: 'list_files', arguments: '{}' };
  const result = { callId: call.id, content: 'The folder is empty.', isError: false, changes: [] };
  const turn = messagesAfter({ reply: { ...emptyReply(), calls: [call] }, results: [result] });
  return { opening: [...opening, ...turn], tools };
}

async function acceptedLayout(prober: Prober, tasks: readonly Task[]): Promise<Harness['layout']> {
  const { harness } = prober.subject.entry;
  for (const layout of ['merged', 'no-system'] as const) {
    if (layout !== harness.layout && !(await firstRefusal(prober, tasks, { ...harness, layout }))) return layout;
  }
  return undefined;
}

/** From the speeds of reading and of writing, by the server's own timings where it gives them. */
function projectTurn(traces: readonly Trace[]): number {
  const parts = traces.map((trace) => {
    const { tokens, text, reasoning, calls, promptMs, decodeMs, firstTokenMs, totalMs } =
      trace.steps[0]?.reply ?? emptyReply();
    const written = text + reasoning + calls.map((call) => call.name + call.arguments).join('');
    const waitMs = firstTokenMs ?? totalMs;
    return {
      read: (tokens.prompt ?? estimateTokens(requestAt(trace, 0))) - (tokens.cached ?? 0),
      readMs: promptMs ?? waitMs,
      written: tokens.output ?? written.length / BYTES_A_TOKEN,
      writtenMs: decodeMs ?? totalMs - waitMs,
    };
  });
  const pace = (what: 'read' | 'written'): number =>
    sumBy(parts, (part) => part[`${what}Ms`]) /
    Math.max(
      1,
      sumBy(parts, (part) => part[what]),
    );
  return (REFERENCE_TURN.promptTokens * pace('read') + REFERENCE_TURN.outputTokens * pace('written')) / 1000;
}
