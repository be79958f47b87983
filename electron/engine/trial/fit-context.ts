import type { Fault } from '#shared/causes';
import { amended } from '#shared/trace';
import type { Ask } from './loop.ts';

const CONTEXT = /maximum context length (?:is|of) (\d+)/i;
const PROMPT = /(\d+) (?:in the messages|input tokens|tokens from the input)/i;
const NO_CAP = { max_tokens: null };

/**
 * vLLM and SGLang refuse a prompt that fits the context unless the whole output cap fits beside it. Asked without a
 * cap, they give the reply what room there is, as llama-server does.
 */
export function fittingContext(ask: Ask): Ask {
  return async (request, listener) => {
    const exchange = await ask(request, listener);
    if (!exchange.fault || !isOnlyCapTooLarge(exchange.fault)) return exchange;
    return { ...(await ask(amended(request, { settings: NO_CAP }), listener)), settings: NO_CAP };
  };
}

function isOnlyCapTooLarge({ cause, message }: Fault): boolean {
  return cause === 'context-exceeded' && Number(PROMPT.exec(message)?.[1]) < Number(CONTEXT.exec(message)?.[1]);
}
