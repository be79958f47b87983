import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { OperationError } from '../../errors.ts';
import { FILE_PROBLEMS, WorkspaceFileError } from './types.ts';

const messageSchema = z.union([
  z.object({ id: z.number(), stream: z.enum(['stdout', 'stderr']), data: z.string() }),
  z.object({ id: z.number(), problem: z.enum(FILE_PROBLEMS) }),
  z.object({ id: z.number(), value: z.unknown() }),
]);

type OnOutput = (stream: 'stdout' | 'stderr', data: Buffer) => void;

interface Request {
  op: 'ready' | 'run' | 'stop' | 'read' | 'write' | 'list' | 'snapshot' | 'bridge';
  path?: string;
  /** Null for a command in the background, whose answer may never come. */
  timeoutMs?: number | null;
  [field: string]: unknown;
}

interface Waiting {
  path: string;
  onOutput: OnOutput | undefined;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

const PATIENCE_MS = 60_000;
const CLOSING_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Requests to one workspace's supervisor, and its answers. */
export class Channel {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #waiting = new Map<number, Waiting>();
  readonly #ended: Promise<unknown>;
  #failure: Error | null = null;
  #lastId = 0;

  constructor(child: ChildProcessWithoutNullStreams) {
    this.#child = child;
    let complaint = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => (complaint = (complaint + text).slice(-1000)));
    child.on('error', (error) => (complaint = error.message));
    child.stdin.on('error', () => {}); // A broken pipe is followed by 'close', which reports the cause.
    this.#ended = new Promise((resolve) => child.once('close', resolve)).then(() =>
      this.#fail(`The sandbox ended: ${complaint.trim() || 'it was killed.'}`),
    );
    createInterface({ input: child.stdout }).on('line', (line) => this.#receive(line));
  }

  send(request: Request, onOutput?: OnOutput): { id: number; answer: Promise<unknown> } {
    const id = ++this.#lastId;
    if (this.#failure) return { id, answer: Promise.reject(this.#failure) };
    const { timeoutMs = 0, path = '.' } = request;
    const patience = Math.min((timeoutMs ?? Infinity) + PATIENCE_MS, LONGEST_TIMER_MS);
    const timer = setTimeout(() => this.#fail('The sandbox stopped answering.'), patience);
    const answer = new Promise((resolve, reject) => this.#waiting.set(id, { path, onOutput, resolve, reject }));
    this.#child.stdin.write(`${JSON.stringify({ id, ...request })}\n`);
    return {
      id,
      answer: answer.finally(() => {
        clearTimeout(timer);
        this.#waiting.delete(id);
      }),
    };
  }

  async close(): Promise<void> {
    this.#fail('The workspace is closed.');
    await this.#ended;
  }

  #receive(line: string): void {
    try {
      const message = messageSchema.parse(JSON.parse(line));
      const waiting = this.#waiting.get(message.id);
      if ('stream' in message) waiting?.onOutput?.(message.stream, Buffer.from(message.data, 'hex'));
      else if ('problem' in message) waiting?.reject(new WorkspaceFileError(waiting.path, message.problem));
      else waiting?.resolve(message.value);
    } catch {
      this.#fail(`The sandbox gave an unreadable answer: ${JSON.stringify(line.slice(0, 200))}`);
    }
  }

  #fail(reason: string): void {
    if (this.#failure) return;
    this.#failure = new OperationError(reason);
    for (const waiting of this.#waiting.values()) waiting.reject(this.#failure);
    this.#child.stdin.end();
    setTimeout(() => this.#child.kill('SIGKILL'), CLOSING_MS).unref();
  }
}
