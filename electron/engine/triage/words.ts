import type { Trace } from '#shared/trace';

const PROMPT_START = 500;

/** Each word once, in lower case. A number keeps its point or colon, so that "19:30" is one word. */
export function wordsOf(texts: readonly string[]): string[] {
  return [
    ...new Set(
      texts
        .join(' ')
        .toLowerCase()
        .match(/(?:[\p{L}\p{M}\p{N}_]|(?<=\d)[.:-](?=\d))+/gu),
    ),
  ];
}

/** What was asked, and all that the model said and did. A search finds any part of any of these words. */
export function searchableWords({ steps }: Trace): string {
  const prompt = steps[0]?.added.at(-1)?.content.slice(0, PROMPT_START) ?? '';
  const said = steps.flatMap(({ reply, results }) => [
    reply.reasoning,
    reply.text,
    // Without its escapes, a word at the start of a line would be stored as "nword".
    ...reply.calls.map((call) => `${call.name} ${call.arguments.replace(/\\[nt]/g, ' ')}`),
    ...results.filter(({ isError }) => isError).map(({ content }) => content.slice(0, PROMPT_START)),
  ]);
  return wordsOf([prompt, ...said]).join(' ');
}
