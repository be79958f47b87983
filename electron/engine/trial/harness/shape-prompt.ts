import type { Harness } from '#shared/harness';
import type { Message, ToolDefinitions } from '#shared/trace';
import type { Prompt } from '../loop.ts';

/** A case's first request as this harness would put it. */
export function shapePrompt({ opening, tools }: Prompt, harness: Harness): Prompt {
  return {
    opening: laidOut(withSystem(opening, harness.system), harness.layout),
    tools: redescribed(tools, harness.tool_descriptions),
  };
}

function withSystem(messages: Message[], system: string | undefined): Message[] {
  if (system === undefined) return messages;
  const own = messages[0]?.role === 'system' ? messages[0].content : null;
  const content = system.replaceAll('{{system}}', () => own ?? '').trim();
  return [...(content ? [{ role: 'system', content } as const] : []), ...messages.slice(own === null ? 0 : 1)];
}

function laidOut(messages: Message[], layout: Harness['layout']): Message[] {
  const system = messages.filter(({ role }) => role === 'system').map(({ content }) => content);
  const rest = messages.filter(({ role }) => role !== 'system');
  if (!layout || system.length === 0) return messages;
  if (layout === 'merged') return [{ role: 'system', content: system.join('\n\n') }, ...rest];
  const first = rest[0]?.role === 'user' ? [rest[0].content] : [];
  return [{ role: 'user', content: [...system, ...first].join('\n\n') }, ...rest.slice(first.length)];
}

function redescribed(tools: ToolDefinitions, descriptions: Record<string, string> | undefined): ToolDefinitions {
  if (!descriptions) return tools;
  const byName = new Map(Object.entries(descriptions));
  return tools.map((tool) => ({
    ...tool,
    function: { ...tool.function, description: byName.get(tool.function.name) ?? tool.function.description },
  }));
}
