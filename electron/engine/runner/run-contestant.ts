import { availableParallelism } from 'node:os';
import type { BakeoffSettings, Contestant } from '#shared/bakeoff';
import type { Entry } from '#shared/bakeoff-file';
import type { Fault } from '#shared/causes';
import { formatPercent } from '#shared/format';
import type { Trace } from '#shared/trace';
import { scoreTrial } from '../scoring/score-trial.ts';
import { type Server, type ServerHooks, ServerLost } from '../serving/server.ts';
import { startServer } from '../serving/start-server.ts';
import { addNotice, clearNotices, recordLoad, recordProblem } from '../store/contestants.ts';
import type { Store } from '../store/store.ts';
import { modelNameOf } from '../store/traces.ts';
import { cacheTotals } from '../store/trials.ts';
import { unplayedTrace } from '../trial/kinds.ts';
import { Backlog } from './backlog.ts';
import { ConcurrencyTuner } from './concurrency-tuner.ts';
import { configurationOf, isCommitted, refuseIfChanged } from './identity.ts';
import { traceMemory } from './memory-trace.ts';
import { agentOf, type Sourced, unobservableNotice } from './own-agent.ts';
import type { PendingCase, PendingSuite } from './pending.ts';
import { preflight, type Subject } from './preflight.ts';
import type { Tracker } from './progress.ts';
import type { Recorder } from './recorder.ts';
import { runJob } from './run-job.ts';
import type { ServerKeeper } from './server-keeper.ts';
import { subjectOf, wishesOf } from './subject.ts';
import { drain, TrialQueue } from './trial-queue.ts';

/** For a server that does not say how many slots it has, which may be a whole cluster. */
const MOST_IN_FLIGHT = 1024;
const FEWEST_TO_JUDGE_CACHE = 24;

export interface RunContext {
  store: Store;
  bakeoffId: string;
  recorder: Recorder;
  settings: BakeoffSettings;
  suites: Sourced;
  signal: AbortSignal;
  /** No new trial starts once this is true; those in flight finish. */
  isPausing: () => boolean;
  announce: (text: string) => void;
}

export interface Assignment {
  contestant: Contestant;
  entry: Entry;
  work: PendingSuite[];
  tracker: Tracker;
}

/** One contestant's turn: load, preflight, and run what it owes. */
export class ContestantRun {
  private readonly hooks: ServerHooks;
  /** Runs by case id. */
  private readonly recorded = new Map<number, number[]>();
  private readonly noticed = new Set<string>();

  constructor(
    private readonly context: RunContext,
    private readonly assignment: Assignment,
  ) {
    const { id, name } = assignment.contestant;
    const log = (line: string): void => context.recorder.log(id, line);
    const notice = (text: string): void => {
      if (this.noticed.has(text)) return;
      this.noticed.add(text);
      addNotice(context.store, id, text);
      log(text);
      context.announce(`${name}: ${text}`);
    };
    this.hooks = { signal: context.signal, log, notice };
  }

  /** What is known before any contestant's turn, while the run can still be stopped at no cost. */
  forewarn(): void {
    const { contestant, entry, work } = this.assignment;
    if (!isCommitted(contestant)) clearNotices(this.context.store, contestant.id);
    const notice = unobservableNotice(entry, work);
    if (notice) this.hooks.notice(notice);
  }

  async run(servers: ServerKeeper): Promise<void> {
    const { contestant, work } = this.assignment;
    if (!this.context.settings.qualification) {
      const cases = work.flatMap((each) => each.cases);
      return this.withModel(servers, cases, (subject) => this.runSuites(subject));
    }
    const { qualify } = await import('../qualification/conduct.ts');
    return qualify({
      ...this.context,
      ...this.assignment,
      say: (text) => {
        this.hooks.log(text);
        this.context.announce(`${contestant.name}: ${text}`);
      },
      withModel: (use) => this.withModel(servers, [], use),
      runTrials: (subject, suites, isOver) => this.runTrials(subject, suites, isOver),
    });
  }

  /** If the server is lost, what is left of `atStake` is recorded as unmeasured. */
  private async withModel(
    servers: ServerKeeper,
    atStake: readonly PendingCase[],
    use: (subject: Subject) => Promise<void>,
  ): Promise<void> {
    const { store, settings } = this.context;
    const { contestant, entry, work, tracker } = this.assignment;
    tracker.doing = entry.gguf || entry.llama_swap ? 'loading' : 'connecting';
    try {
      const suites = work.map(({ suite }) => suite);
      const agent = await agentOf(entry, this.context.suites);
      if (agent && 'cause' in agent)
        return await this.giveUp(
          work.flatMap(({ cases }) => cases),
          agent,
        );
      const wishes = await wishesOf(store, settings, this.assignment, this.context.signal);
      const server = await servers.serverFor(entry, this.hooks, (hooks) => startServer(entry, wishes, suites, hooks));
      const subject = this.enrol(server, agent);
      const endTrace = traceMemory(store, contestant.id, server);
      await use(subject).finally(endTrace);
      this.noticeColdCache();
    } catch (error) {
      this.context.signal.throwIfAborted();
      if (!(error instanceof ServerLost)) throw error;
      await servers.unload();
      await this.giveUp(atStake, error.fault);
    } finally {
      tracker.doing = null;
    }
  }

  private enrol(server: Server, agent: Subject['agent']): Subject {
    const { contestant, entry } = this.assignment;
    const configuration = configurationOf(entry, server.facts, agent);
    refuseIfChanged(contestant, contestant.configuration, configuration);
    recordLoad(this.context.store, contestant.id, configuration, server.loadMs);
    this.hooks.log(`Ready: ${JSON.stringify(configuration)}`);
    return subjectOf(entry, server, this.hooks, agent);
  }

  private async runSuites(subject: Subject): Promise<void> {
    const { work, tracker } = this.assignment;
    tracker.doing = 'preflight';
    tracker.holdup = () => subject.client.holdup;
    const cleared: PendingSuite[] = [];
    for (const pending of work) {
      const fault = await preflight(
        subject,
        pending.cases.map(({ task }) => task),
      );
      if (fault) await this.giveUp(pending.cases, fault);
      else cleared.push(pending);
    }
    this.verifyModelName(subject);
    await this.runTrials(subject, cleared);
  }

  private async runTrials(subject: Subject, cleared: PendingSuite[], isOver?: () => boolean): Promise<void> {
    const { tracker } = this.assignment;
    let hasEnded = false;
    const { concurrency } = this.context.settings;
    const tuner =
      concurrency === 'auto'
        ? new ConcurrencyTuner(1, subject.server.facts.slots ?? MOST_IN_FLIGHT)
        : new ConcurrencyTuner(concurrency, concurrency);
    const suiteOf = new Map(cleared.flatMap(({ cases }, index) => cases.map((each) => [each, index] as const)));
    const queue = new TrialQueue([...suiteOf.keys()]);
    const checks = new Backlog(availableParallelism());
    await drain(
      queue,
      () => (hasEnded || this.context.isPausing() ? 0 : tuner.level),
      async ({ pending, run }) => {
        const [{ level }, startedAt, place] = [tuner, performance.now(), suiteOf.get(pending) ?? 0];
        tracker.doing = `${cleared[place]?.suite.name}, ${level} at a time`;
        const { trace, checked } = await runJob(subject, pending.task, run);
        tuner.observe(
          { level, wallMs: performance.now() - startedAt, trace },
          { trials: queue.size, prefixes: cleared.length - place },
        );
        const recorded = checked.then((whole) => this.record(pending, run, whole)).then(() => tracker.countTrial());
        await (pending.task.kind === 'tool-call' || isOver ? recorded : checks.add(recorded));
        hasEnded ||= isOver?.() ?? false;
      },
    ).finally(() => checks.finish());
  }

  /** An endpoint that lists no models says what it serves only in its replies. */
  private verifyModelName({ server, client: { modelName } }: Subject): void {
    if (server.facts.kind !== 'endpoint' || modelName === undefined) return;
    const { contestant } = this.assignment;
    const before = modelNameOf(this.context.store, contestant.id) ?? modelName;
    refuseIfChanged(contestant, { 'the model in its replies': before }, { 'the model in its replies': modelName });
  }

  private record({ caseId, task }: PendingCase, run: number, trace: Trace): Promise<void> {
    const runs = this.recorded.get(caseId) ?? [];
    runs.push(run);
    this.recorded.set(caseId, runs);
    const verdict = scoreTrial(task, trace);
    return this.context.recorder.save({ contestantId: this.assignment.contestant.id, caseId, run, verdict, trace });
  }

  /** Trials that cannot be run are recorded as unmeasured, so that they show, and never as zeros. */
  private async giveUp(cases: readonly PendingCase[], fault: Fault): Promise<void> {
    const { contestant, tracker } = this.assignment;
    recordProblem(this.context.store, contestant.id, fault);
    this.hooks.log(`Stopped: ${fault.message}`);
    this.context.announce(`${contestant.name} was stopped (${fault.cause}): ${fault.message}`);
    const trace = unplayedTrace(fault);
    const saves = cases.flatMap((pending) => {
      const recorded = new Set(this.recorded.get(pending.caseId));
      return pending.runs.filter((run) => !recorded.has(run)).map((run) => this.record(pending, run, trace));
    });
    tracker.done += saves.length;
    await Promise.all(saves);
  }

  private noticeColdCache(): void {
    const { prompt, cached, trials } = cacheTotals(this.context.store, this.assignment.contestant.id);
    if (trials === 0) return;
    this.hooks.log(`The server's cache held ${formatPercent(cached / prompt)} of all prompt tokens.`);
    if (trials >= FEWEST_TO_JUDGE_CACHE && this.context.settings.runs > 1 && cached < prompt / 4) {
      this.hooks.notice("Its server's prompt cache was hardly used, so its times include reading each prompt afresh.");
    }
  }
}
