import { sumBy } from '#shared/collections';
import type { ChatRequest, ToolDefinitions } from '#shared/trace';

type Prompt = Pick<ChatRequest, 'messages' | 'tools'>;

/** No server cuts a prompt to less than this, so a smaller count is a server that counts oddly. */
const SMALLEST_CUT = 250;
const toolBytes = new WeakMap<ToolDefinitions, number>();

export function promptBytes({ messages, tools }: Prompt): number {
  const forTools = toolBytes.get(tools) ?? Buffer.byteLength(JSON.stringify(tools));
  toolBytes.set(tools, forTools);
  return (
    forTools +
    sumBy(
      messages,
      ({ content, tool_calls: calls }) => Buffer.byteLength(content) + (calls ? JSON.stringify(calls).length : 0),
    )
  );
}

/** Errs high: real tokenizers average three to four bytes a token. */
export function estimateTokens(prompt: Prompt): number {
  return Math.ceil(promptBytes(prompt) / 2.5) + 16 * prompt.messages.length;
}

/** The prompt's word count, where the server reports clearly fewer tokens than that and so must have cut it. */
export function wordsIfCut(prompt: Prompt, reportedTokens: number | null): number | null {
  if (reportedTokens === null || reportedTokens < SMALLEST_CUT || reportedTokens > promptBytes(prompt) / 2) return null;
  const texts = [
    ...prompt.messages.map(({ content }) => content),
    ...prompt.tools.map((tool) => tool.function.description),
  ];
  if (reportedTokens > sumBy(texts, ({ length }) => length) / 4) return null;
  const words = sumBy(texts, (text) => text.match(/[\p{L}\p{N}]+/gu)?.length ?? 0);
  return reportedTokens < 0.8 * words ? words : null;
}
