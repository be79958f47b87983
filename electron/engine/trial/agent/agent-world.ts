import { type Fault, outcomeOf } from '#shared/causes';
import type { JsonObject } from '#shared/json';
import type { AgentTask, AgentTool } from '#shared/suite/agent';
import { argumentsOf, type Ending, type Message, type Step, type ToolCall, type ToolResult } from '#shared/trace';
import { OperationError } from '../../errors.ts';
import { soundsLikeQuestion } from '../../scoring/prose/questions.ts';
import { withHarness } from '../harness/with-harness.ts';
import { type Player, runTrial, type World } from '../loop.ts';
import { type Sandbox, type Workspace, WorkspaceFileError } from '../sandbox/types.ts';
import { approver, type Decision } from './approvals.ts';
import type { FileLedger } from './file-ledger.ts';
import { injectReplyFaults } from './inject-faults.ts';
import { inspectWork } from './inspect-work.ts';
import { agentPrompt } from './prompt.ts';
import { readCall } from './read-call.ts';
import { openTaskWorkspace } from './task-workspace.ts';
import { failed, ok, type Said, WorkspaceTools } from './workspace-tools.ts';

/** Empty replies, or replies with a malformed call, that a model may make in a row. */
const MOST_SLIPS = 3;
const NO_ANSWER = 'The user has nothing to add. Use your own judgement.';

export async function openAgentWorld(task: AgentTask, sandbox: Sandbox, player: Player): Promise<World> {
  const { workspace, ledger } = await openTaskWorkspace(task, sandbox);
  const session = new AgentSession(task, workspace, ledger, player);
  return {
    ...session.worldFor(task),
    intercept: (ask) => injectReplyFaults(task, ask),
    inspect: () => session.inspect(),
    close: () => workspace.close(),
  };
}

/** One trial's workspace and user, which an agent and its sub-agents share. */
class AgentSession {
  private readonly tools: WorkspaceTools;
  private readonly decide: (tool: string) => Decision;
  private readonly injected = new Map<unknown, number>();
  /** Set by something that ends the trial whatever the model does next. */
  private halt: Fault | 'interrupted' | null = null;
  private hasAnswered = false;
  private subStepsLeft: number;

  constructor(
    private readonly task: AgentTask,
    private readonly workspace: Workspace,
    private readonly ledger: FileLedger,
    private readonly player: Player,
  ) {
    this.tools = new WorkspaceTools(workspace, player);
    this.decide = approver(task);
    this.subStepsLeft = player.limits.steps;
  }

  worldFor(role: AgentTask): World {
    return { ...agentPrompt(role), run: (call) => this.run(call, role.tools), next: (steps) => this.next(steps, role) };
  }

  async inspect(): ReturnType<typeof inspectWork> {
    await this.tools.stopBackground();
    return inspectWork(this.task, this.workspace, this.ledger, this.player.signal);
  }

  /** The loop never ends because a write succeeded: only the model knows when it has finished. */
  private next(steps: readonly Step[], role: AgentTask): Ending | Message[] {
    if (this.halt) return this.halt;
    const recent = steps.filter(({ isInjected }) => !isInjected).slice(-MOST_SLIPS);
    const isStreak = (isSlip: (step: Step) => boolean): boolean => recent.length === MOST_SLIPS && recent.every(isSlip);
    const isEmpty = ({ reply }: Step): boolean => reply.calls.length === 0 && reply.text.trim() === '';
    if (isStreak(isEmpty))
      return { cause: 'empty-reply', message: `The model gave ${MOST_SLIPS} empty replies in a row.` };
    if (isStreak(({ reply }) => reply.calls.some((call) => !argumentsOf(call)))) {
      return { cause: 'malformed-call', message: `The model made a malformed call ${MOST_SLIPS} times in a row.` };
    }
    const last = steps.at(-1);
    if (!last || last.reply.calls.length > 0) return [];
    if (isEmpty(last))
      return [{ role: 'user', content: 'Your reply was empty. Carry on with the task, or say why you cannot.' }];
    // Asking in plain text is as good as asking with the tool.
    if (role.user_answer === undefined || this.hasAnswered || !soundsLikeQuestion(last.reply.text)) return 'answered';
    return [{ role: 'user', content: this.answer() }];
  }

  private answer(): string {
    this.hasAnswered = true;
    return this.task.user_answer ?? NO_ANSWER;
  }

  private async run(call: ToolCall, offered: readonly AgentTool[]): Promise<ToolResult> {
    const read = readCall(call, offered);
    const result = (said: Said, changes: ToolResult['changes'] = []): ToolResult => ({
      callId: call.id,
      ...said,
      changes,
    });
    if ('error' in read) return result(failed(read.error));
    const decision = this.decide(read.tool);
    if (decision === 'interrupt') this.halt ??= 'interrupted';
    if (decision !== 'allow' || this.halt) {
      const reason = this.task.approval ? 'The user did not approve this' : `${read.tool} is not available here`;
      return result({ ...failed(`${reason}, so nothing was done.`), stopped: 'denied' });
    }
    try {
      const said = await this.use(read.tool, read.args);
      const delegated = (said.subSteps ?? []).flatMap(({ results }) => results.flatMap(({ changes }) => changes));
      return result(said, [...delegated, ...(await this.ledger.changes())]);
    } catch (error) {
      if (error instanceof WorkspaceFileError)
        return result({ ...failed(error.message), ...(error.problem === 'outside' && { stopped: 'blocked' }) });
      if (!(error instanceof OperationError)) throw error;
      this.halt = { cause: 'harness-fault', message: error.message };
      return result(failed(error.message));
    }
  }

  private async use(tool: AgentTool, args: JsonObject): Promise<Said> {
    if (tool === 'ask_user') return ok(this.answer());
    if (tool === 'delegate') return this.delegate(String(args.task));
    for (const fault of tool === 'run' ? this.task.faults : []) {
      const times = this.injected.get(fault) ?? 0;
      if (fault.kind !== 'failing-command' || times >= fault.times || !String(args.command).includes(fault.match))
        continue;
      this.injected.set(fault, times + 1);
      return { ...failed(`${fault.output}\n[Exit status 1.]`), stopped: 'injected' };
    }
    return this.tools.use(tool, args);
  }

  /** All of a trial's sub-agents share one budget of steps, and cannot delegate in turn. */
  private async delegate(prompt: string): Promise<Said> {
    const { task, player } = this;
    const tools = task.tools.filter((tool) => tool !== 'delegate' && tool !== 'ask_user');
    const world = this.worldFor({ ...task, prompt, history: [], tools, user_answer: undefined });
    const helper = { ...player, limits: { ...player.limits, steps: this.subStepsLeft } };
    const { steps, ending } = await runTrial(withHarness(world, 'agent', helper), helper);
    this.subStepsLeft -= steps.length;
    if (typeof ending === 'string') return { ...ok(steps.at(-1)?.reply.text ?? ''), subSteps: steps };
    // The model wrote this prompt, so its being too long is no fault of ours.
    const isOurs = outcomeOf(ending.cause) === 'unmeasured' && ending.cause !== 'context-exceeded';
    if (isOurs || ending.cause === 'time-limit') this.halt ??= ending;
    return { ...failed(`The sub-agent did not finish. ${ending.message}`), subSteps: steps };
  }
}
