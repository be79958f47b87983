import { isSimulated } from '#shared/bakeoff';
import { settingDifferences } from '#shared/configuration';
import { describeMachine } from '#shared/describe';
import { formatPercent, plural } from '#shared/format';
import { canonicalJson } from '#shared/json';
import { contestantColour } from '#shared/palette';
import type { ComparedCase, ComparedSide, Comparison, Gap } from '#shared/results/comparison';
import { describeWeighting } from '#shared/results/method';
import { simulationNote, wordingNote } from '#shared/results/rows';
import { differenceInterval, signedPoints } from '#shared/results/tables';
import { compareHeadToHead, type HeadToHead } from '#shared/statistics/head-to-head';
import { tallyPair } from '#shared/statistics/table';
import { CompactTrials } from '#shared/statistics/trial-list';
import { copyTrials, readScoreTable } from '../store/score-table.ts';
import type { Store } from '../store/store.ts';
import type { CaseRow } from '../store/suites.ts';
import type { Side } from './find-sides.ts';
import { matchCases, type Matches } from './match-cases.ts';
import { readContestantCosts } from './read-costs.ts';

/** `mostCases` limits the lists of cases won and lost, and not their counts. */
export function compareContestants(store: Store, a: Side, b: Side, mostCases = Infinity): Comparison {
  const isAcross = a.bakeoff.id !== b.bakeoff.id;
  const [tableA, tableB] = [readScoreTable(store, a.bakeoff), readScoreTable(store, b.bakeoff)];
  const matches: Matches = isAcross
    ? matchCases(store, tableA.cases, tableB.cases)
    : { pairs: tableA.cases.map((row) => [row, row]), changed: 0, unchecked: 0 };
  const [casesA, casesB] = [matches.pairs.map(([row]) => row), matches.pairs.map(([, row]) => row)];
  const trials = new CompactTrials(tableA.trials.length + tableB.trials.length);
  const only = ({ bakeoff, contestant }: Side, place: number) => {
    const own = bakeoff.contestants.indexOf(contestant);
    return (each: number): number | undefined => (each === own ? place : undefined);
  };
  copyTrials(tableA, trials, casesA, only(a, 0));
  copyTrials(tableB, trials, casesB, only(b, 1));
  const table = { contestants: [{ name: 'a' }, { name: 'b' }], cases: casesA, trials };
  const duel = compareHeadToHead(table, 'a', 'b', a.bakeoff.settings.weighting);

  const [tallyA, tallyB] = tallyPair(table, 'a', 'b');
  const describe = ({ bakeoff, contestant }: Side, cases: CaseRow[], all: number): ComparedSide => {
    const shared = cases.filter((_, index) => tallyA.measured[index] && tallyB.measured[index]);
    return {
      bakeoff: bakeoff.id,
      name: contestant.name,
      label: isAcross ? `${bakeoff.id}:${contestant.name}` : contestant.name,
      colour: contestantColour(bakeoff.contestants, contestant.name),
      simulated: isSimulated(contestant),
      costs: readContestantCosts(
        store,
        contestant,
        shared.length < all ? new Set(shared.map(({ id }) => id)) : undefined,
      ),
    };
  };
  const casesOf = (duels: HeadToHead['overall']['won']): ComparedCase[] =>
    duels.slice(0, mostCases).flatMap((each) => {
      const [inA, inB] = matches.pairs[each.case] ?? [];
      if (!inA || !inB) return [];
      return [
        { domain: inA.domain, case: inA.name, a: { suite: inA.suite, ...each.a }, b: { suite: inB.suite, ...each.b } },
      ];
    });

  const sides = { a: describe(a, casesA, tableA.cases.length), b: describe(b, casesB, tableB.cases.length) };
  const overall = gapOf(duel.overall);
  const lone =
    duel.onlyA + duel.onlyB + tableA.cases.length + tableB.cases.length - 2 * (casesA.length + matches.changed);
  const notes = [
    simulationNote({ contestants: [a.contestant, b.contestant] }),
    wordingNote(a.bakeoff) ?? wordingNote(b.bakeoff),
    ...(isAcross ? acrossNotes(a, b, matches) : []),
    lone > 0 && `Left out: ${plural(lone, 'case')} that only one side has a measured trial of.`,
    !isAcross &&
      overall.separated &&
      a.bakeoff.contestants.length > 2 &&
      'This test is of these two alone. The standings correct for every pair, so they may still show a tie.',
  ];
  const [configurationA, configurationB] = [a.contestant.configuration, b.contestant.configuration];
  return {
    ...sides,
    verdict: verdictOf(sides.a.label, sides.b.label, overall),
    notes: notes.filter((note) => typeof note === 'string'),
    settings: configurationA && configurationB && settingDifferences(configurationA, configurationB),
    overall,
    domains: duel.domains.map((domain) => ({ name: domain.name, ...gapOf(domain) })),
    won: casesOf(duel.overall.won),
    lost: casesOf(duel.overall.lost),
  };
}

function gapOf(duel: HeadToHead['overall']): Gap {
  return { ...duel, won: duel.won.length, lost: duel.lost.length };
}

function acrossNotes(
  { bakeoff: first }: Side,
  { bakeoff: second }: Side,
  { changed, unchecked }: Matches,
): (string | false)[] {
  const [machineA, machineB] = [first, second].map(({ hardware }) => hardware && describeMachine(hardware));
  const { weighting } = first.settings;
  return [
    unchecked > 0
      ? `These are two bakeoffs. ${plural(unchecked, 'case was', 'cases were')} matched by domain and name alone, since imported results do not hold their content.`
      : 'These are two bakeoffs, so only cases whose content is the same in both are compared.',
    changed > 0 && `Left out: ${plural(changed, 'case')} whose content changed.`,
    canonicalJson(weighting) !== canonicalJson(second.settings.weighting) &&
      `Their weightings differ. Here, as in the first, ${describeWeighting(weighting)}.`,
    Boolean(machineA && machineB) &&
      machineA !== machineB &&
      'They ran on different hardware, so their times are not like for like.',
  ];
}

function verdictOf(a: string, b: string, gap: Gap): string {
  const { difference, scoreA, scoreB, separated, sharedCases } = gap;
  if (difference === null || scoreA === null || scoreB === null)
    return `${a} and ${b} share no measured case, so they cannot be compared.`;
  const relation = !separated ? 'is within noise of' : difference > 0 ? 'clearly beats' : 'clearly loses to';
  const size = `${signedPoints(difference)} points on ${plural(sharedCases, 'shared case')} (95% interval ${differenceInterval(gap)})`;
  return `${a} (${formatPercent(scoreA)}) ${relation} ${b} (${formatPercent(scoreB)}): ${size}.`;
}
