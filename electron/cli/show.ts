import { structuredPatch } from 'diff';
import { InputError } from '#engine/errors';
import { atifOf } from '#engine/exchange/atif';
import { readBakeoff } from '#engine/store/bakeoffs';
import { earlierVerdicts } from '#engine/store/rescoring';
import type { Store } from '#engine/store/store';
import { readTrial, readTrialWithoutTrace } from '#engine/store/trial-queries';
import { refreshSuggestions } from '#engine/triage/refresh';
import { curlCommand } from '#shared/curl';
import {
  checkStreams,
  commandRuns,
  describeCheckEnd,
  gateWord,
  describeCall,
  interventionsAt,
} from '#shared/describe-work';
import { describeKpis } from '#shared/kpis';
import { formatDate, formatDuration, plural } from '#shared/format';
import { keyText } from '#shared/suite/key-text';
import { type Change, type CheckRun, requestAt, requestBody, type Step } from '#shared/trace';
import type { Trial } from '#shared/trial';
import { dimensionLabels, dimensions, gateSchema, type Verdict } from '#shared/verdict';
import { print, printJson } from './output.ts';
import { recordOf } from './trials.ts';
import { withStore } from './with-store.ts';

export async function show(
  id: number,
  options: { json?: boolean; atif?: boolean; raw?: boolean; curl?: number },
): Promise<void> {
  const { curl } = options;
  if (curl) return print(await withStore((store) => curlOf(store, id, curl)));
  if (options.atif) return print(await withStore((store) => atifOf(readTrial(store, id)).trimEnd()));
  const { earlier, ...trial } = await withStore((store) => {
    refreshSuggestions(store, readTrialWithoutTrace(store, id).bakeoff);
    return { ...readTrial(store, id), earlier: earlierVerdicts(store, id) };
  });
  if (options.json)
    return printJson({
      ...recordOf(trial),
      earlierVerdicts: earlier,
      task: trial.task && { ...trial.task, fixture: undefined },
    });
  const { trace } = trial;
  const steps = (trace?.steps ?? []).map((step, index) =>
    trace && options.raw
      ? [
          labelled('request', JSON.stringify(requestBody(requestAt(trace, index)), null, 2)),
          labelled(step.response.status === null ? 'reply' : `HTTP ${step.response.status}`, step.response.body),
        ]
      : stepLines(step, index),
  );
  const heading = `Trial ${trial.id}: ${trial.contestant}, ${trial.suite}/${trial.case}, run ${trial.run}`;
  const history = earlier.map(({ scoredAt, outcome, cause, summary }) =>
    labelled('earlier', `${formatDate(scoredAt)}, ${cause ? `${outcome} (${cause}): ${summary}` : outcome}`),
  );
  print(
    [[heading], ...steps, ...commandRuns(trace ?? {}).map(runLines), [...verdictLines(trial), ...history]]
      .map((lines) => lines.join('\n'))
      .join('\n\n'),
  );
}

function curlOf(store: Store, id: number, step: number): string {
  const { trace, bakeoff, contestant } = readTrial(store, id);
  if (!trace?.steps[step - 1])
    throw new InputError(`Trial ${id} has ${plural(trace?.steps.length ?? 0, 'step')}, so there is no step ${step}.`);
  return curlCommand(
    trace,
    step - 1,
    readBakeoff(store, bakeoff).contestants.find(({ name }) => name === contestant)?.entry,
  );
}

function labelled(label: string, text: string): string {
  return `${label.padEnd(9)} ${text.trimEnd().replaceAll('\n', `\n${' '.repeat(10)}`)}`;
}

function stepLines(step: Step, index: number): string[] {
  const { added, reply, results, retries, concurrency } = step;
  const tokens = reply.tokens.output === null ? '' : `, ${reply.tokens.output} tokens`;
  return [
    ...added.filter(({ role }) => index === 0 || role === 'user').map(({ role, content }) => labelled(role, content)),
    `— step ${index + 1}${reply.totalMs > 0 ? `: ${formatDuration(reply.totalMs)}` : ''}${tokens}${concurrency > 0 ? `, ${concurrency} in flight` : ''}`,
    ...retries.map(({ message }) => labelled('retried', message)),
    ...interventionsAt(step).map((line) => labelled(...line)),
    ...(reply.reasoning ? [labelled('reasoning', reply.reasoning)] : []),
    ...(reply.text ? [labelled('model', reply.text)] : []),
    ...reply.calls.map((call) => labelled('call', describeCall(call))),
    ...results.flatMap(({ content, changes, subSteps }) => [
      ...(subSteps ? [labelled('sub-agent', subSteps.flatMap(stepLines).join('\n'))] : []),
      labelled('result', content),
      ...(subSteps ? [] : changes.flatMap(fileChangeLines)),
    ]),
    ...reply.quirks.map((quirk) => labelled('server', quirk)),
  ];
}

function fileChangeLines({ table, before, after }: Change): string[] {
  const path = (after ?? before)?.path;
  if (table !== 'files' || typeof path !== 'string') return [];
  const [old = '', now = ''] = [before, after].map((row) => (typeof row?.content === 'string' ? row.content : ''));
  const hunks = structuredPatch('', '', old, now, '', '', { context: 2, timeout: 500 })?.hunks ?? [];
  const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith('\\'));
  return [labelled(before ? (after ? 'changed' : 'deleted') : 'added', [path, ...lines].join('\n'))];
}

function runLines([title, run]: [string, CheckRun]): string[] {
  return [
    `— ${title.toLowerCase()}: ${describeCheckEnd(run)}`,
    labelled('ran', run.command),
    ...checkStreams(run).map((line) => labelled(...line)),
  ];
}

function workLines({ requirements = [], gates, breaches, kpis }: Verdict): string[] {
  const gateLines = gateSchema.options.map((gate) => {
    const breach = breaches?.find((each) => each.gate === gate);
    return `${gate}: ${gateWord(gates?.[gate] ?? null)}${breach ? ` at step ${breach.step + 1}. ${breach.summary}` : ''}`;
  });
  return [
    ...requirements.map(({ label, isMet }) => labelled(isMet ? 'met' : 'unmet', label)),
    ...(gates ? [labelled('gates', gateLines.join('\n'))] : []),
    ...(kpis
      ? [
          labelled(
            'KPIs',
            describeKpis(kpis)
              .map((line) => line.join(': '))
              .join('\n'),
          ),
        ]
      : []),
  ];
}

function verdictLines({ outcome, cause, summary, verdict, task, suggestion, tag }: Trial): string[] {
  const judged = dimensions.filter((name) => verdict && verdict.dimensions[name] !== 'not-applicable');
  const json = (value: unknown): string => JSON.stringify(value) ?? 'nothing';
  return [
    labelled('outcome', cause ? `${outcome} (${cause}): ${summary}` : outcome),
    ...(verdict?.scores ?? []).map(({ scorer, value, explanation = '' }) =>
      labelled('score', `${scorer}: ${json(value)}\n${explanation}`),
    ),
    ...(task ? [labelled('key', keyText(task))] : []),
    ...judged.map((name) => labelled(verdict?.dimensions[name] ?? '', dimensionLabels[name])),
    ...(verdict?.differences ?? []).map(({ at, expected, got, note }) =>
      labelled('differs', `${at}: expected ${json(expected)}, got ${json(got)}${note ? ` (${note})` : ''}`),
    ),
    ...(verdict ? workLines(verdict) : []),
    ...(suggestion ? [labelled('suggested', `${suggestion.owner}: ${suggestion.reason}`)] : []),
    ...(tag ? [labelled('tagged', [tag.owner, tag.kind, tag.note].filter(Boolean).join(': '))] : []),
  ];
}
