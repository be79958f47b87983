import type { Task } from '#shared/suite';
import type { AgentTool } from '#shared/suite/agent';
import { CHANGING_TOOLS } from '../trial/agent/approvals.ts';
import { askWith } from '../trial/harness/aids.ts';
import type { Ask } from '../trial/loop.ts';

/** By a scenario's tag: the tools of which it must call one, and the cap on each reply until it has. */
export const NEEDS = {
  read: { tools: ['read_file', 'search', 'list_files', 'run'], cap: 512 },
  change: { tools: CHANGING_TOOLS, cap: 1024 },
} satisfies Record<string, Need>;

export const NEAR_GREEDY = { temperature: 0.2, top_p: 0.8, top_k: 20 };

interface Need {
  tools: readonly AgentTool[];
  cap: number;
}

export function needOf({ tags }: Task): Need | null {
  return Object.entries(NEEDS).find(([tag]) => tags.includes(tag))?.[1] ?? null;
}

/** A turn that must call a tool runs near-greedy under a cap. One that reaches the cap is asked once more without it. */
export function steerToolTurns(need: Need | null, ask: Ask): Ask {
  return async (request) => {
    const called = request.messages.flatMap(({ tool_calls: calls = [] }) => calls.map((call) => call.function.name));
    if (!need || need.tools.some((tool) => called.includes(tool))) return ask(request);
    const { top_k: _topK, ...standard } = NEAR_GREEDY;
    // A server that has not been sent top_k may refuse it.
    const sampling = 'top_k' in request.settings ? NEAR_GREEDY : standard;
    if (Number(request.settings.max_tokens) <= need.cap) return askWith(ask, request, { settings: sampling });
    const first = await askWith(ask, request, { settings: { ...sampling, max_tokens: need.cap } });
    if (first.fault || first.reply.finishReason !== 'length') return first;
    const second = await askWith(ask, request, { settings: sampling });
    const aid = `The reply reached this turn's cap of ${need.cap} tokens, so the model was asked again without it.`;
    return { ...second, discarded: first.reply, aids: [aid] };
  };
}
