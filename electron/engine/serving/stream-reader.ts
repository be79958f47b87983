import { createParser } from 'eventsource-parser';
import type { Fault } from '#shared/causes';
import { shorten } from '#shared/format';
import { tryParseJson } from '#shared/json';
import { classifyError } from './classify-error.ts';
import type { Piece } from './listener.ts';
import { ReplyAssembler } from './reply-assembler.ts';
import { frameSchema } from './wire.ts';

/** Reads the body of a 200 reply, which may be a stream, one whole reply, or an error in either form. */
export class StreamReader {
  readonly assembler = new ReplyAssembler();
  /** Set as soon as reading on is pointless. */
  fault: Fault | null = null;
  private isDone = false;
  private frames = 0;
  private readonly parser = createParser({
    onEvent: ({ event, data }) => this.readEvent(event ?? '', data),
    onError: ({ field, value }) => field === 'error' && this.fail(classifyError(200, value ?? '')),
  });

  constructor(private readonly onToken: (piece: Piece) => void) {}

  /** The model has said all it will; at most usage figures are still to come. */
  get isComplete(): boolean {
    return this.assembler.finishReason !== null || (this.isDone && this.assembler.hasStarted);
  }

  feed(text: string): void {
    this.parser.feed(text);
  }

  end(body: string): void {
    this.parser.feed('\n\n');
    if (this.frames === 0 && !this.fault) this.readFrame(body);
    if (!this.isComplete) this.fail({ cause: 'server-error', message: 'The stream ended before the reply did.' });
    else if (this.assembler.finishReason === null) this.assembler.note('The stream gave no finish reason.');
  }

  private fail(fault: Fault): void {
    this.fault ??= fault;
  }

  private readEvent(event: string, data: string): void {
    if (event === 'error') return this.fail(classifyError(200, data));
    if (/^(ping|keep-?alive|heartbeat)$/i.test(event)) return;
    // Frames with no blank line between them arrive as one event.
    const isJoined = data.includes('\n') && tryParseJson(data) === undefined;
    for (const frame of isJoined ? data.split('\n') : [data]) this.readFrame(frame);
  }

  private readFrame(data: string): void {
    if (data.trim() === '' || this.fault || this.isDone) return;
    this.frames++;
    this.isDone = data.trim() === '[DONE]';
    if (this.isDone) return;
    const frame = frameSchema.safeParse(tryParseJson(data)).data;
    if (!frame) {
      if (!this.isComplete)
        this.fail({ cause: 'server-error', message: `The server sent no chat reply: ${shorten(data, 200)}` });
      return;
    }
    if (frame.error || frame.object === 'error') return this.fail(classifyError(200, data));
    const piece = this.assembler.add(frame);
    if (piece) this.onToken(piece);
    if (frame.choices?.[0]?.message && !frame.choices[0].delta && !this.assembler.finishReason) {
      this.assembler.add({ ...frame, choices: [{ delta: null, message: null, finish_reason: 'stop' }] });
    }
    if (/^(error|abort(ed)?)$/i.test(this.assembler.finishReason ?? '')) {
      this.fail({ cause: 'server-error', message: 'The server broke off the reply.' });
    }
    if (this.assembler.isLooping)
      this.fail({ cause: 'runaway', message: 'The reply kept repeating itself and was stopped.' });
  }
}
