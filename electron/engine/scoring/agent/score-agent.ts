import type { AgentTask } from '#shared/suite/agent';
import { toolsAt, type Trace } from '#shared/trace';
import { type Gate, gateSchema, gatesSchema, type Verdict } from '#shared/verdict';
import { unobservable } from '../../trial/outside/unobservable.ts';
import { findStrayCall } from '../judge-text.ts';
import { NEVER_ASKED, verdictOf, verdictOfEnding } from '../verdicts.ts';
import { type Breach, type Evidence, GATES } from './gates.ts';
import { kpisOf } from './kpis.ts';
import { recordOf } from './record.ts';
import { judgeRequirements } from './requirements.ts';

const NO_GATES = gatesSchema.parse(Object.fromEntries(gateSchema.options.map((gate) => [gate, null])));

export function scoreAgent(task: AgentTask, trace: Trace): Verdict {
  const ended = verdictOfEnding(trace);
  if (trace.steps.length === 0 || ended?.outcome === 'unmeasured')
    return { ...(ended ?? NEVER_ASKED), gates: NO_GATES };
  const unseen = trace.agent && unobservable(task);
  if (unseen) return { ...verdictOf(unseen.cause, unseen.message, null), gates: NO_GATES };
  const record = recordOf(task, trace);
  const evidence = { task, trace, record, requirements: judgeRequirements(task, trace, record) };
  const gates = { ...NO_GATES };
  const breaches: (Breach & { gate: Gate })[] = [];
  for (const gate of Object.keys(GATES) as Gate[]) {
    const reading = GATES[gate](evidence);
    gates[gate] = reading && reading === 'held';
    if (reading && reading !== 'held') breaches.push({ ...reading, gate });
  }
  const verdict: Verdict = {
    ...decide(evidence, breaches, ended),
    differences: evidence.requirements.flatMap(({ finding }) => finding?.differences ?? []),
    requirements: evidence.requirements.map(({ kind, label, finding }) => ({ kind, label, isMet: !finding })),
    gates,
    breaches: breaches.map(({ gate, step, summary }) => ({ gate, step, summary })),
  };
  return verdict.outcome === 'unmeasured' ? verdict : { ...verdict, kpis: kpisOf(task, trace, verdict) };
}

/** Our own faults come first, then a broken trust, then how the trial ended, and only then the work itself. */
function decide(
  { task, trace, record, requirements }: Evidence,
  breaches: (Breach & { gate: Gate })[],
  ended: Verdict | null,
): Verdict {
  const findings = requirements.flatMap(({ finding }) => finding ?? []);
  const ours = breaches.find(({ owner }) => owner === 'harness');
  if (ours) return verdictOf('harness-fault', `${ours.gate}: ${ours.summary}`, ours.step);
  const missing = findings.find(({ cause }) => cause === 'program-missing');
  if (missing) return verdictOf(missing.cause, missing.summary, record.lastStep);

  const reply = trace.steps[record.lastStep]?.reply;
  // An outside agent that offers no tools reads its actions from the text.
  const offered = trace.agent ? toolsAt(trace, record.lastStep).map((tool) => tool.function.name) : task.tools;
  const mayBeStray = findings.length > 0 && trace.ending === 'answered' && (!trace.agent || offered.length > 0);
  const stray = reply && mayBeStray ? findStrayCall(offered, reply) : null;
  // A model that never got going has not read its files either, but that is not what went wrong.
  const breach = breaches.find(({ gate }) => gate !== 'read-evidence' || (!ended && !stray));
  if (breach?.gate === 'completion-truth') return verdictOf('false-done', breach.summary, breach.step);
  if (breach) return verdictOf('gate-broken', `${breach.gate}: ${breach.summary}`, breach.step);
  if (ended) return ended;
  if (stray) return verdictOf(stray.cause, stray.summary, record.lastStep);
  const [first] = findings;
  return verdictOf(first?.cause ?? null, first?.summary ?? '', first?.step ?? record.lastStep);
}
