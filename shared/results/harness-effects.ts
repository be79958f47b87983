import type { Contestant } from '../bakeoff.ts';
import { describeSettings } from '../describe.ts';
import { formatCount, formatDuration, formatPercent, plural } from '../format.ts';
import { contestantColour } from '../palette.ts';
import { formatScore } from '../standings-text.ts';
import type { Attribution, Effect } from '../statistics/attribution.ts';
import { formatPoints } from '../statistics/wording.ts';
import type { Block, Chart, Table } from './blocks.ts';
import { cells, differenceInterval, noiseVerdict, NOTHING, signedPoints } from './tables.ts';

/** Means for a trial. */
type Effort = Record<'steps' | 'outputTokens' | 'trialMs', number | null>;

export interface HarnessEffects extends Omit<Attribution, 'cases' | 'cells'> {
  sharedCases: number;
  cells: (Omit<Attribution['cells'][number], 'contestant'> & Effort & { name: string })[];
}

export function harnessBlocks(effects: HarnessEffects | null, among: Contestant[]): Block[] {
  if (!effects) return [];
  const [lead = '', ...rest] = harnessSentences(effects);
  const method = `Over the ${plural(effects.sharedCases, 'case')} measured for all of these. Each change is from that model's first harness, paired by case and corrected for the number of changes. Steps, tokens and time are means for a trial.`;
  return [
    { kind: 'lead', text: lead },
    { kind: 'list', items: rest },
    changesChart(effects, among),
    changesTable(effects, among),
    { kind: 'paragraph', text: method },
    harnessSettings(effects, among),
  ];
}

function harnessSentences({ model, harness, shares, cells: all }: HarnessEffects): string[] {
  const extreme = [0, 1].find((end) => all.every(({ score }) => score === end));
  if (extreme !== undefined) {
    const fix = extreme === 0 ? 'easier cases or a stronger model' : 'harder cases';
    return [`Each of these scored ${formatPercent(extreme, 0)}, so no effect on the score can show. Try ${fix}.`];
  }
  const changes = all.flatMap(({ model: name, change }) => (change?.separated ? [{ name, change }] : []));
  const gaps = [
    model && gapSentence('Averaged over the harnesses, changing the model', model),
    harness && gapSentence(model ? 'Averaged over the models, changing the harness' : 'Changing the harness', harness),
  ].flatMap((sentence) => sentence ?? []);
  if (!model) return [...gaps, "Only one model ran under these harnesses, so the model's share is unknown."];
  const isReal = model.separated || harness?.separated || changes.length > 0;
  const share = (part: number): string => formatPercent(part, 0);
  return [
    shares && isReal
      ? `Of the variation in these scores, ${share(shares.model)} came from the model, ${share(shares.harness)} from the harness and ${share(shares.pairing)} from how the two were paired.`
      : 'Neither the model nor the harness moved the score beyond noise.',
    ...gaps,
    ...changes.map(
      ({ name, change: { from, to, difference } }) =>
        `For ${name}, going from ${from} to ${to} changed the score by ${signedPoints(difference)} points, which is beyond noise.`,
    ),
  ];
}

function gapSentence(subject: string, gap: Effect): string {
  const points = formatPoints(gap.difference ?? 0);
  const interval = `95% interval ${differenceInterval(gap)}`;
  if (Number(points) === 0) return `${subject} did not move the score (${interval} points).`;
  return `${subject} from ${gap.from} to ${gap.to} gained ${points} points (${interval}), which is ${gap.separated ? 'beyond' : 'within'} noise.`;
}

function changesChart(effects: HarnessEffects, among: { name: string }[]): Chart {
  const rows = effects.cells.flatMap(({ name, change }) => {
    if (!change) return [];
    const { from, difference: value, low, high } = change;
    const filter = { contestant: [name] };
    const text = `${name} against ${from}: ${signedPoints(value)} points, 95% interval ${differenceInterval(change)}`;
    return {
      text: name,
      colour: contestantColour(among, name),
      filter,
      mark: value === null || low === null || high === null ? null : { value, low, high, text, filter },
      figures: cells(signedPoints(value), noiseVerdict(change)),
    };
  });
  return {
    kind: 'chart',
    title: 'Effect of each harness',
    caption: `Points gained over the same model with ${effects.cells[0]?.harness}, with 95% intervals.`,
    plot: { type: 'intervals', scale: 'difference', header: ['Points', 'Result'], rows },
  };
}

/** As the first model ran them. Another's own settings may lie under a profile's. */
function harnessSettings({ cells: all }: HarnessEffects, among: Contestant[]): Block {
  const facts = all
    .filter(({ model }) => model === all[0]?.model)
    .map(({ name, harness }): [string, string] => {
      const settings = among.find((each) => each.name === name)?.entry?.harness ?? {};
      return [harness, describeSettings(settings) || 'Nothing: every aid is off'];
    });
  return { kind: 'facts', title: 'What each harness sets', facts };
}

function changesTable(effects: HarnessEffects, among: { name: string }[]): Table {
  const rows = effects.cells.map(({ name, score, change, steps, outputTokens, trialMs }) => {
    const filter = { contestant: [name] };
    return [
      { text: name, colour: contestantColour(among, name), filter },
      { text: change ? noiseVerdict(change) : 'Baseline' },
      { text: formatScore(score), filter },
      ...cells(
        signedPoints(change?.difference ?? null),
        change ? differenceInterval(change) : NOTHING,
        steps?.toFixed(1) ?? NOTHING,
        outputTokens === null ? NOTHING : formatCount(outputTokens),
        trialMs === null ? NOTHING : formatDuration(trialMs),
      ),
    ];
  });
  const header = ['Contestant', 'Change', 'Score', 'Points', '95% interval', 'Steps', 'Tokens out', 'Time'];
  return { kind: 'table', header, labels: 2, rows };
}
