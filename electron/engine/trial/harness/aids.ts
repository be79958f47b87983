import { isJsonObject } from '#shared/json';
import { amended, type ChatRequest, type Step } from '#shared/trace';
import { findWrittenCalls, hasCallMarkup } from '../../scoring/written-calls.ts';
import { estimateTokens } from '../../serving/prompt-size.ts';
import type { Ask, Exchange, TrialLimits } from '../loop.ts';

const RETRY_FACTOR = 4;

// Each aid wraps the way that the model is asked, and leaves in the step all that is needed to rebuild its request.

function noting(exchange: Exchange, aid: string | null): Exchange {
  return aid ? { ...exchange, aids: [...(exchange.aids ?? []), aid] } : exchange;
}

export async function askWith(
  ask: Ask,
  request: ChatRequest,
  changes: Pick<Step, 'settings' | 'trimmedBefore'>,
): Promise<Exchange> {
  const exchange = await ask(amended(request, changes));
  return {
    ...changes,
    ...exchange,
    ...(changes.settings && { settings: { ...changes.settings, ...exchange.settings } }),
  };
}

export function extractingCalls(ask: Ask): Ask {
  let extracted = 0;
  return async (request) => {
    const exchange = await ask(request);
    const { reply, fault } = exchange;
    if (fault || reply.calls.length > 0 || reply.finishReason === 'length') return exchange;
    const names = request.tools.map((tool) => tool.function.name);
    const calls = findWrittenCalls(reply.text.trim() || reply.reasoning, names).flatMap(({ name, arguments: args }) =>
      name !== null && args
        ? [{ id: `text${String(++extracted).padStart(5, '0')}`, name, arguments: JSON.stringify(args) }]
        : [],
    );
    if (calls.length === 0) return exchange;
    return noting(
      { ...exchange, reply: { ...reply, text: '', calls } },
      'These calls were written as text, and extracted.',
    );
  };
}

export function retryingCutOffCalls(ask: Ask, { outputTokens }: TrialLimits): Ask {
  return async (request) => {
    const first = await ask(request);
    const { reply, fault } = first;
    if (fault || reply.finishReason !== 'length' || (reply.calls.length === 0 && !hasCallMarkup(reply.text)))
      return first;
    const cap = RETRY_FACTOR * Number(request.settings.max_tokens ?? outputTokens);
    const second = await askWith(ask, request, { settings: { max_tokens: cap } });
    return noting(
      { ...second, discarded: reply },
      `A call was cut off, so the model was asked again with a cap of ${cap}.`,
    );
  };
}

/** The cut moves only when it must, since each move loses the server's cached prompt. */
export function trimmingContext(ask: Ask, { context, outputTokens }: TrialLimits): Ask {
  let trimmedBefore = 0;
  const room = context === null ? Infinity : context - Math.min(outputTokens, context / 4);
  return async (request) => {
    const latest = request.messages.findLastIndex(({ role }) => role === 'assistant');
    const canTrim = request.messages.slice(trimmedBefore, Math.max(0, latest)).some(({ role }) => role === 'tool');
    if (!canTrim || estimateTokens(amended(request, { trimmedBefore })) <= room) {
      const exchange = await (trimmedBefore > 0 ? askWith(ask, request, { trimmedBefore }) : ask(request));
      // An estimate can be wrong, and some servers do not say what their context is.
      if (!canTrim || exchange.fault?.cause !== 'context-exceeded') return exchange;
    }
    trimmedBefore = latest;
    return noting(await askWith(ask, request, { trimmedBefore }), 'Old tool results were dropped to make room.');
  };
}

/** A fast role drives, without reasoning. The same model reasons when `isStuck`. */
export function escalating(ask: Ask, isStuck: () => boolean): Ask {
  return async (request) => {
    const written = request.settings.chat_template_kwargs;
    const reasons = isStuck();
    const settings = { chat_template_kwargs: { ...(isJsonObject(written) && written), enable_thinking: reasons } };
    return noting(
      await askWith(ask, request, { settings }),
      reasons ? 'After repeated failures, the reasoning role took this step.' : null,
    );
  };
}
