import { emptyReply, type Reply } from '#shared/trace';
import { CallAssembler } from './call-assembler.ts';
import type { Piece } from './listener.ts';
import { RepetitionWatch } from './repetition.ts';
import type { Frame } from './wire.ts';

const CUT_OFF = /^(length|max_(output_|new_)?tokens|model_length)$/i;
const THOUGHT_TAGS = [
  ['<think>', '</think>'],
  ['<thinking>', '</thinking>'],
  ['<seed:think>', '</seed:think>'],
  ['[THINK]', '[/THINK]'],
] as const;
/** Some servers print the token at which they stopped. */
const END_TOKEN = /<(?:\|(?:im_end|eot_id|end|endoftext|end_of_text|return)\||end_of_turn)>\s*$/;

/** Builds one reply from a stream's frames. */
export class ReplyAssembler {
  isLooping = false;
  private readonly reply = emptyReply();
  private readonly quirks = new Set<string>();
  private readonly calls = new CallAssembler(this.quirks);
  private readonly repetition = new RepetitionWatch();
  private readonly startedAt = performance.now();
  private lastTokenMs = 0;

  get finishReason(): string | null {
    return this.reply.finishReason;
  }

  get hasStarted(): boolean {
    return this.reply.firstTokenMs !== null;
  }

  note(quirk: string): void {
    this.quirks.add(quirk);
  }

  /** Returns null unless the frame held some of the model's output. */
  add(frame: Frame): Piece | null {
    const { reply } = this;
    reply.model = frame.model || reply.model;
    this.addCounts(frame);
    const [choice] = frame.choices ?? [];
    if (choice?.finish_reason)
      reply.finishReason = CUT_OFF.test(choice.finish_reason) ? 'length' : choice.finish_reason;
    // A whole message after deltas only repeats them.
    const delta = choice?.delta ?? (this.hasStarted ? null : choice?.message);
    if (!delta) return null;

    const text = Array.isArray(delta.content)
      ? delta.content.map((part) => part.text ?? '').join('')
      : delta.content || (delta.refusal ?? '');
    const reasoning = delta.reasoning_content || (delta.reasoning ?? '');
    const pieces = delta.tool_calls?.length
      ? delta.tool_calls
      : delta.function_call
        ? [{ ...delta.function_call, index: 0, id: null, function: null }]
        : [];
    const callText = pieces.map((piece) => this.calls.add(piece, !choice?.delta)).join('');
    if (!text && !reasoning && pieces.length === 0) return null;
    reply.text += text;
    reply.reasoning += reasoning;
    this.isLooping ||= this.repetition.add(reasoning + text + callText);
    this.lastTokenMs = this.elapsedMs();
    reply.firstTokenMs ??= this.lastTokenMs;
    return { text, reasoning };
  }

  finish(): Reply {
    const { reply } = this;
    const calls = this.calls.finish();
    const streamedMs = this.lastTokenMs - (reply.firstTokenMs ?? 0);
    return {
      ...reply,
      ...withThoughtsApart(reply),
      calls,
      totalMs: this.elapsedMs(),
      decodeMs: reply.decodeMs ?? (streamedMs >= 1 ? Math.round(streamedMs) : null),
      quirks: [...this.quirks],
    };
  }

  private elapsedMs(): number {
    return Math.round((performance.now() - this.startedAt) * 10) / 10;
  }

  /** Some servers report zero where they did not count, and no real prompt or reply has zero tokens. */
  private addCounts({ usage, timings }: Frame): void {
    const { reply } = this;
    const { tokens } = reply;
    const timedPrompt = timings?.cache_n != null && timings.cache_n + (timings.prompt_n ?? 0);
    tokens.prompt = usage?.prompt_tokens || timedPrompt || tokens.prompt;
    tokens.output = usage?.completion_tokens || timings?.predicted_n || tokens.output;
    tokens.cached = timings?.cache_n ?? usage?.prompt_tokens_details?.cached_tokens ?? tokens.cached;
    reply.promptMs = timings?.prompt_ms ?? reply.promptMs;
    reply.decodeMs = timings?.predicted_ms ?? reply.decodeMs;
  }
}

/** A server without a reasoning parser leaves thoughts in the text, sometimes without the opening tag. */
function withThoughtsApart(reply: Reply): Pick<Reply, 'text' | 'reasoning'> {
  const [text, { reasoning }] = [reply.text.replace(END_TOKEN, ''), reply];
  const [opening, closing] = THOUGHT_TAGS.find(([tag]) => text.trimStart().startsWith(tag)) ?? THOUGHT_TAGS[0];
  const [start, end] = [text.indexOf(opening), text.indexOf(closing)];
  const opens = text.trimStart().startsWith(opening);
  if (!opens && (end === -1 || start !== -1)) return { text, reasoning };
  const thoughts = text.slice(opens ? start + opening.length : 0, end === -1 ? undefined : end).trim();
  return { text: end === -1 ? '' : text.slice(end + closing.length).trimStart(), reasoning: reasoning || thoughts };
}
