import { isDeepStrictEqual } from 'node:util';
import type { Change, ChatRequest, Message, Step, ToolDefinitions, ToolResult } from '#shared/trace';
import type { Exchange } from '../loop.ts';

const NOT_SENT = '[The agent did not send this result to the model.]';

/** A run of messages that some request began with. */
interface Prefix {
  /** The latest step whose request did. */
  step: number;
  longer: Map<string, Prefix>;
}

/** Turns an agent's requests, each of which repeats its history, into steps that hold each shared beginning once. */
export class StepLog {
  readonly steps: Step[] = [];
  /** Those of the first request. */
  tools: ToolDefinitions = [];
  private lastTools: ToolDefinitions = [];
  private lastLength = 0;
  private readonly root: Prefix = { step: -1, longer: new Map() };
  private readonly awaited = new Set<ToolResult>();
  private early: Change[] = [];

  add({ messages, tools }: ChatRequest, exchange: Exchange): void {
    const index = this.steps.length;
    const follows = this.share(messages, index);
    const added = messages.slice(follows.messages);
    this.takeResults(added, this.steps[follows.step]);
    const isNext = index === 0 || (follows.step === index - 1 && follows.messages === this.lastLength);
    if (index === 0) this.tools = this.lastTools = tools;
    const results = exchange.reply.calls.map(({ id }) => ({
      callId: id,
      content: NOT_SENT,
      isError: false,
      changes: [],
    }));
    for (const result of results) this.awaited.add(result);
    this.steps.push({
      ...exchange,
      added,
      results,
      ...(!isNext && { follows }),
      ...(!isDeepStrictEqual(tools, this.lastTools) && { tools }),
    });
    [this.lastTools, this.lastLength] = [tools, messages.length];
    this.attribute(this.early.splice(0));
  }

  /** Changes are put down to the latest reply: to its last call or, where it made none, to a result of its own. */
  attribute(changes: Change[]): void {
    if (changes.length === 0) return;
    const results = this.steps.at(-1)?.results;
    if (results?.length === 0)
      results.push({ callId: '', content: '[The agent changed files.]', isError: false, changes: [] });
    const result = results?.at(-1);
    if (result) result.changes = [...result.changes, ...changes];
    else this.early = [...this.early, ...changes];
  }

  /** The longest beginning that an earlier request had too. */
  private share(messages: readonly Message[], step: number): NonNullable<Step['follows']> {
    let follows = { step: -1, messages: 0 };
    let prefix = this.root;
    for (const [index, message] of messages.entries()) {
      const key = JSON.stringify(message.sent ?? message);
      const known = prefix.longer.get(key);
      const next = known ?? { step, longer: new Map<string, Prefix>() };
      if (known) follows = { step: known.step, messages: index + 1 };
      else prefix.longer.set(key, next);
      next.step = step;
      prefix = next;
    }
    return follows;
  }

  /** Results come after the model's last turn. They match by id, or else by order, since some agents rename calls. */
  private takeResults(added: readonly Message[], basis: Step | undefined): void {
    const answers = added
      .slice(added.findLastIndex(({ role }) => role === 'assistant') + 1)
      .filter(({ role }) => role === 'tool');
    for (const [index, { tool_call_id: id, content }] of answers.entries()) {
      const result = [...this.awaited].findLast(({ callId }) => callId === id) ?? basis?.results[index];
      if (result && this.awaited.delete(result)) result.content = content;
    }
  }
}
