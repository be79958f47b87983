import { type Dossier, dossierSchema, isDecided } from '#shared/qualification/candidate';
import { type Stage, stageLabels } from '#shared/qualification/rules';
import { describeDecision } from '#shared/qualification/wording';
import { countPending, pendingWork } from '../runner/pending.ts';
import type { Subject } from '../runner/preflight.ts';
import type { Turn } from '../runner/protocol.ts';
import { ServerLost } from '../serving/server.ts';
import { readBakeoff } from '../store/bakeoffs.ts';
import { recordIsOut, saveDossier } from '../store/qualifications.ts';
import { missingMeans } from '../trial/kinds.ts';
import { acquire, fileProblem } from './acquisition.ts';
import { decide, type Evidence } from './judge.ts';
import { enginePreflight, type Finding, installedPreflight, Prober } from './preflights.ts';
import { readEvidence } from './read-evidence.ts';
import { needOf, steerToolTurns } from './tool-turns.ts';

/** Takes one candidate as far as it can go, on one load of its model. */
export async function qualify(turn: Turn): Promise<void> {
  const { store, contestant, tracker } = turn;
  const { dossier } = evidenceOf(turn);
  const failure = dossier.passed.length === 0 ? await fileProblem(turn.entry) : null;
  if (failure) saveDossier(store, contestant.id, { ...dossier, failure });
  else await turn.withModel((subject) => runStages(turn, subject));

  const decision = decide(evidenceOf(turn));
  recordIsOut(store, contestant.id, decision.status !== 'unfinished');
  const owed = countPending(pendingWork(store, readBakeoff(store, turn.bakeoffId), contestant));
  // A void campaign owes no trial, yet leaves the run unfinished: resuming starts it again.
  tracker.total = tracker.done + (isDecided(decision) ? 0 : Math.max(1, owed));
  turn.say(`${describeDecision(decision)}. ${decision.reason}`);
}

function evidenceOf({ store, bakeoffId, contestant }: Turn): Evidence & { configured: string | null } {
  const bakeoff = readBakeoff(store, bakeoffId);
  const now = bakeoff.contestants.find(({ id }) => id === contestant.id) ?? contestant;
  return { ...readEvidence(store, bakeoff, now), configured: now.identity };
}

async function runStages(turn: Turn, subject: Subject): Promise<void> {
  const isAt = (stage: Stage): boolean => {
    const { status, stoppedAt } = decide(evidenceOf(turn));
    return status === 'unfinished' && stoppedAt === stage && !turn.isPausing();
  };
  const { banks, rules, configured, dossier: earlier } = evidenceOf(turn);
  const tasks = [...banks.admission.tasks, ...banks.full.tasks];
  // What another configuration passed counts for nothing.
  let dossier = earlier.probed === configured ? earlier : dossierSchema.parse({ campaign: earlier.campaign });
  const note = (changes: Partial<Dossier>): void =>
    saveDossier(turn.store, turn.contestant.id, (dossier = { ...dossier, ...changes }));
  note({ probed: configured });

  const checks: [Stage, (prober: Prober) => Promise<Finding & Partial<Dossier>>][] = [
    ['acquisition', async () => ({ acquisition: await acquire(turn.entry, subject.server.facts.sha256) })],
    ['engine-preflight', enginePreflight],
    ['installed-preflight', (prober) => installedPreflight(prober, tasks, rules)],
  ];
  for (const [stage, check] of checks) {
    if (!isAt(stage)) continue;
    turn.tracker.doing = stageLabels[stage].toLowerCase();
    const prober = new Prober(subject, stage);
    const finding = await check(prober);
    const passed = finding.failure ? dossier.passed : [...dossier.passed, stage];
    note({ ...finding, passed, probes: [...dossier.probes, ...prober.probes] });
  }

  const steered: Subject = { ...subject, steer: (task, ask) => steerToolTurns(needOf(task), ask) };
  for (const stage of ['admission', 'full'] as const) {
    if (!isAt(stage)) continue;
    const [task] = banks[stage].tasks;
    const lack = task && (await missingMeans(task));
    if (lack) throw new ServerLost(lack);
    const work = turn.work.filter(({ suite }) => suite.name === banks[stage].suite);
    await turn.runTrials(steered, work, () => !isAt(stage));
  }
}
