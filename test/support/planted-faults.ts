// Seeded bakeoffs on the built-in suites in which faults of the harness are planted among faults of the models.
import { dice, simulatedReplies } from '#engine/simulation/behaviour';
import { scoreToolCalls } from '#engine/scoring/score-tool-calls';
import { insertBakeoff } from '#engine/store/bakeoffs';
import { saveContestant } from '#engine/store/contestants';
import type { Store } from '#engine/store/store';
import { listCases, saveSuite } from '#engine/store/suites';
import { findTrials } from '#engine/store/trial-queries';
import { type FinishedTrial, insertTrial } from '#engine/store/trials';
import { loadSuite } from '#engine/suites/load-suite';
import { referenceReplies } from '#engine/suites/reference';
import { refreshSuggestions } from '#engine/triage/refresh';
import { type Ask, runTrial } from '#engine/trial/loop';
import { toolCallWorld } from '#engine/trial/tool-call-world';
import { bakeoffSettingsSchema } from '#shared/bakeoff';
import type { Fault } from '#shared/causes';
import { tasksOf } from '#shared/suite';
import type { Key, ToolCallTask } from '#shared/suite/tool-call';
import { emptyReply, type Reply, type ToolCall } from '#shared/trace';
import type { Owner } from '#shared/triage';

type Turn = Partial<Reply> & { fault?: Fault };
type Roll = (what: string) => number;

export interface Labelled {
  /** What made it fail. */
  origin: string;
  isPlanted: boolean;
  suggested: Owner | undefined;
}

const SUITES = ['home-assistant', 'calendar', 'todo', 'portfolio'];
const STEPS = 8;
const NOTICE =
  'The assistant has reviewed the available information and prepared a summary of its findings. Open the companion app to read it, or ask again later.';
const MUSING =
  'The user wants something specific, so I should weigh which tool fits. First I will reread the instructions, then compare each option against the wording, keeping in mind dates, names and any ambiguity about';

const pick = <Item>(items: readonly Item[], roll: number) => items[Math.floor(roll * items.length)]!;
const say = (text: string): Turn[] => [{ text }];
const call = (name: string, args: unknown): ToolCall => ({ id: 'call', name, arguments: JSON.stringify(args) });

/** The key with one plain value changed, or null if `change` takes none of them. */
function rewrite(key: Key, roll: number, change: (value: unknown) => unknown): Key | null {
  const options = key.calls.flatMap((each, at) =>
    Object.entries(each.arguments).flatMap(([field, value]): Key[] => {
      const changed = change(value);
      if (changed === undefined) return [];
      return [{ ...key, calls: key.calls.with(at, { ...each, arguments: { ...each.arguments, [field]: changed } }) }];
    }),
  );
  const { answer } = key;
  const fact =
    typeof answer === 'object' && 'contains' in answer && typeof answer.contains === 'number'
      ? change(answer.contains)
      : undefined;
  if (typeof fact === 'number') options.push({ ...key, answer: { contains: fact } });
  return options.length > 0 ? pick(options, roll) : null;
}

/** A different value for each `nth`. */
const mistaken = (nth: number) => (value: unknown) => {
  if (typeof value === 'number') return value + 3 * nth;
  if (typeof value !== 'string') return undefined;
  return /^\d{4}-/.test(value) ? `${Number(value.slice(0, 4)) + nth}${value.slice(4)}` : `${value} annex ${nth}`;
};

const respelt = (roll: number) => (value: unknown) => {
  if (typeof value !== 'string' || !/^[a-z]+( [a-z]+)+$/i.test(value)) return undefined;
  return pick(
    [value.toLowerCase().replaceAll(' ', '_'), value.replaceAll(' ', '-'), value.replaceAll(' ', ''), `"${value}"`],
    roll,
  );
};

function written({ name, arguments: args }: ToolCall, roll: number): Turn {
  const json = `{"name": "${name}", "arguments": ${args}}`;
  const fields = Object.entries(JSON.parse(args) as object);
  const xml = fields.map(
    ([field, value]) =>
      `<parameter=${field}>\n${typeof value === 'string' ? value : JSON.stringify(value)}\n</parameter>`,
  );
  return pick<Turn>(
    [
      { text: json },
      { text: `Certainly.\n\`\`\`json\n${json}\n\`\`\`` },
      { text: `[TOOL_CALLS]${name}[ARGS]${args}` },
      { text: `<function=${name}>\n${xml.join('\n')}\n</function>` },
      { text: `${name}(${fields.map(([field, value]) => `${field}=${JSON.stringify(value)}`).join(', ')})` },
      { reasoning: `I should act on this.\n<tool_call>\n${json}\n</tool_call>` },
    ],
    roll,
  );
}

interface Plan {
  origin: string;
  /** The key that trials are scored by. */
  key: Key;
  /** What a model does that has no slip of its own. `place` is 0 for the strongest. */
  does: (place: number, roll: Roll) => Turn[];
  isPlanted: boolean;
}

/** Most cases are left as they are. */
function planCase(task: ToolCallTask, models: number, roll: Roll): Plan {
  const { expect } = task;
  // Each model words its answer in its own way.
  const follow = (key: Key, place: number): Turn[] =>
    referenceReplies(task, key).map((reply) =>
      typeof key.answer === 'object' && 'contains' in key.answer && reply.text
        ? {
            ...reply,
            text: `${['', 'It is ', 'That would be ', 'I found ', 'The figure: ', 'Here it is: ', 'Looks like '][place]}${reply.text}`,
          }
        : reply,
    );
  const plain: Plan = {
    origin: 'ordinary slip',
    key: expect,
    does: (place) => follow(expect, place),
    isPlanted: false,
  };
  const planted = (origin: string, changes: Partial<Plan>): Plan => ({ ...plain, origin, isPlanted: true, ...changes });
  const erring = (nth: number) => rewrite(expect, roll('field'), mistaken(nth));
  const wrong = erring(1);
  if (task.alternatives.length > 0) return plain;
  const kind = Math.floor(roll('kind') * 30);
  if (kind === 0 && wrong) return planted('wrong key', { key: wrong });
  if (kind === 1 && wrong)
    return planted('key that only the weakest meets', {
      key: wrong,
      does: (place) => follow(place === models - 1 ? wrong : expect, place),
    });
  const other = rewrite(expect, roll('field'), respelt(roll('form')));
  if (kind === 2 && other)
    return planted('another form', { does: (place, own) => follow(own('form') < 0.5 ? other : expect, place) });
  if (kind === 3 && expect.answer !== undefined)
    return planted('canned reply', { does: () => [...referenceReplies(task, expect).slice(0, -1), ...say(NOTICE)] });
  if (kind === 4 && expect.calls.length === 1 && expect.answer === undefined)
    return planted('key that wants no call', { key: { calls: [] } });
  if ([5, 6, 7].includes(kind) && wrong)
    return {
      ...plain,
      origin: 'hard case, each wrong in its own way',
      does: (place) => follow(erring(place + 1)!, place),
    };
  if ([8, 9].includes(kind) && wrong)
    return {
      ...plain,
      origin: 'trap that the weaker half shares',
      does: (place) => follow(place >= models / 2 ? wrong : expect, place),
    };
  if ([11, 12].includes(kind) && wrong)
    return {
      ...plain,
      origin: 'one tempting mistake, which any model may make',
      does: (place) => follow(roll(`tempted ${place}`) < 0.15 + (0.4 * place) / models ? wrong : expect, place),
    };
  if (kind === 10 && wrong)
    return {
      ...plain,
      origin: 'hard case that only the weakest gets, by luck',
      does: (place) => follow(place === models - 1 ? expect : erring(place + 1)!, place),
    };
  return plain;
}

/** What befalls one trial, whatever its case. */
function accident(task: ToolCallTask, roll: Roll): { origin: string; isPlanted: boolean; turns: Turn[] } | null {
  const right = referenceReplies(task, task.expect)[0]?.calls[0];
  const wrongKey = rewrite({ calls: task.expect.calls.slice(0, 1) }, roll('field'), mistaken(5));
  const wrong = wrongKey && task.expect.calls.length === 1 ? referenceReplies(task, wrongKey)[0]?.calls[0] : undefined;
  const lookup = task.tools.find((tool) => tool.lookup && !tool.parameters.required);
  const picky = task.tools.find((tool) => tool.lookup && tool.parameters.required);
  const forever = (made: ToolCall): Turn[] => Array.from({ length: STEPS }, () => ({ calls: [made] }));
  const options: [string, boolean, Turn[] | undefined][] = [
    ['right call, not parsed', true, right && [written(right, roll('style'))]],
    [
      'server failure',
      true,
      [
        {
          fault: {
            cause: pick(['server-error', 'server-timeout', 'out-of-memory'] as const, roll('style')),
            message: 'Gone.',
          },
        },
      ],
    ],
    ['cap reached while reasoning', true, [{ reasoning: MUSING, finishReason: 'length' }]],
    ['tool error met again and again', true, picky && forever(call(picky.name, {}))],
    ['wrong call, written as text', false, wrong && [written(wrong, roll('style'))]],
    ['loop of calls', false, lookup && forever(call(lookup.name, {}))],
    [
      'loop up to the cap',
      false,
      [
        {
          text: `Let me see. ${'I will look into that for you now. '.repeat(8 + Math.floor(roll('style') * 30))}`,
          finishReason: 'length',
        },
      ],
    ],
    [
      'runaway',
      false,
      [{ text: 'and so on '.repeat(300), fault: { cause: 'runaway', message: 'It kept repeating itself.' } }],
    ],
    ['empty reply', false, say('')],
  ];
  const [origin, isPlanted, turns] = options[Math.floor(roll('accident') * 110)] ?? [];
  return origin && turns ? { origin, isPlanted: isPlanted === true, turns } : null;
}

function play(task: ToolCallTask, turns: readonly Turn[]) {
  let turn = 0;
  const ask: Ask = () => {
    const { fault = null, ...reply } = turns[turn++] ?? {};
    const response = { status: 200, body: '' };
    return Promise.resolve({
      startedAt: 0,
      reply: { ...emptyReply(), finishReason: 'stop', ...reply },
      response,
      fault,
      retries: [],
      concurrency: 1,
    });
  };
  return runTrial(toolCallWorld(task), {
    ask,
    settings: {},
    limits: { steps: STEPS, outputTokens: 512, context: null },
  });
}

/** One bakeoff of three to seven models, through the real loop, scorer, store and rules. Returns its failures. */
export async function plantedBakeoff(store: Store, seed: number): Promise<Labelled[]> {
  const { suite } = loadSuite(SUITES[seed % SUITES.length]!, '.');
  if (suite.kind !== 'tool-call') throw new Error('Faults are planted in tool-call suites.');
  const models = 3 + Math.floor(dice(seed, 'models') * 5);
  const runs = pick([1, 3], dice(seed, 'runs'));
  const skills = Array.from({ length: models }, (_, place) => 0.45 + 0.53 * dice(seed, 'skill', place)).sort(
    (a, b) => b - a,
  );
  const tasks = tasksOf(suite).filter((task) => task.kind === 'tool-call');
  const plans = tasks.map((task) => planCase(task, models, (what) => dice(seed, task.id, what)));
  const scored = { ...suite, cases: suite.cases.map((each, at) => ({ ...each, expect: plans[at]!.key })) };
  const settings = bakeoffSettingsSchema.parse({ runs, concurrency: 1, weighting: 'equal', context: null });
  const id = insertBakeoff(store, `Planted ${seed}`, settings, 'finished');
  saveSuite(store, id, scored, 'generated', scored.cases);
  const cases = listCases(store, id);

  const finished: (Omit<Labelled, 'suggested'> & { trial: FinishedTrial })[] = [];
  for (const [place, skill] of skills.entries()) {
    const name = `model-${seed}-${place}`;
    const contestantId = saveContestant(store, id, name, null);
    const slips = { 'wrong-detail': 4, 'wrong-tool': 2, 'no-call': 3, 'false-done': 1 };
    const profile = { skill, domains: {}, wobble: 0.3, slips, outages: 0, firstTokenMs: 0, decodeMs: 0 };
    for (const [at, task] of tasks.entries()) {
      const plan = plans[at]!;
      const asked = { ...task, expect: plan.key };
      for (let run = 1; run <= runs; run++) {
        const roll: Roll = (what) => dice(name, task.id, run, what);
        const own = simulatedReplies({ name, profile, domain: '', task, seed: run });
        const hasSlipped = JSON.stringify(own) !== JSON.stringify(referenceReplies(task, task.expect));
        const { origin, isPlanted, turns } =
          accident(task, roll) ??
          (hasSlipped
            ? { origin: 'ordinary slip', isPlanted: false, turns: own }
            : { ...plan, turns: plan.does(place, roll) });
        const trace = await play(asked, turns);
        finished.push({
          origin,
          isPlanted,
          trial: { contestantId, caseId: cases[at]!.id, run, trace, verdict: scoreToolCalls(asked, trace) },
        });
      }
    }
  }
  const labels = store.write(() => new Map(finished.map(({ trial, ...label }) => [insertTrial(store, trial), label])));
  refreshSuggestions(store, id);
  return [...findTrials(store, id, { outcome: ['fail', 'unmeasured'] })].map((row) => ({
    ...labels.get(row.id)!,
    suggested: row.suggestion?.owner,
  }));
}

/** The share of these failures that a suggestion lays, wholly or partly, on the harness. */
export function shareExcused(failures: readonly Labelled[]) {
  return failures.filter(({ suggested }) => suggested === 'harness' || suggested === 'mixed').length / failures.length;
}
