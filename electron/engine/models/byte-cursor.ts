import { readSync } from 'node:fs';

export class EndOfFile extends Error {}
export class Malformed extends Error {}

/** Small enough to stay in the processor's cache while a vocabulary is skipped. */
const WINDOW_BYTES = 256 * 1024;
/** Real headers stay under 20 MiB; without a bound, a damaged count would walk through all the weights. */
const MAX_HEADER_BYTES = 256 * 2 ** 20;

/** Reads little-endian values from the start of an open file, through a window that moves forward. */
export class ByteCursor {
  position = 0;
  private readonly window = Buffer.allocUnsafeSlow(WINDOW_BYTES);
  private readonly view = new DataView(this.window.buffer);
  private start = 0;
  private filled = 0;

  constructor(
    private readonly descriptor: number,
    private readonly fileBytes: number,
  ) {}

  read<Value>(bytes: number, decode: (view: DataView, offset: number) => Value): Value {
    const value = decode(this.view, this.load(bytes));
    this.position += bytes;
    return value;
  }

  uint32(): number {
    return this.read(4, (view, offset) => view.getUint32(offset, true));
  }

  uint64(): number {
    return this.uint32() + this.uint32() * 2 ** 32;
  }

  string(): string {
    const text = Buffer.allocUnsafe(this.available(this.uint64()));
    for (let done = 0; done < text.length;) {
      const bytes = Math.min(text.length - done, WINDOW_BYTES);
      done += this.read(bytes, (_view, offset) => this.window.copy(text, done, offset, offset + bytes));
    }
    return text.toString();
  }

  skip(bytes: number): void {
    this.position += this.available(bytes);
  }

  /** Nearly all of a scan's time is spent in the inner loop, which is why it keeps to local 32-bit integers. */
  skipStrings(count: number): void {
    const { view } = this;
    this.available(8 * count);
    for (let left = count | 0; left > 0;) {
      this.skip(this.uint64());
      left--;
      let offset = (this.position - this.start) | 0;
      for (const last = this.filled - 8; left > 0 && offset <= last; left--) {
        const length = view.getInt32(offset, true);
        if (length >>> 16 !== 0 || view.getInt32(offset + 4, true) !== 0) break;
        offset += 8 + length;
      }
      this.skip(this.start + offset - this.position);
    }
  }

  private available(bytes: number): number {
    if (this.position + bytes > MAX_HEADER_BYTES) throw new Malformed('it claims to be longer than 256 MiB');
    if (this.position + bytes > this.fileBytes) throw new EndOfFile();
    return bytes;
  }

  /** Where the next `bytes` lie in the window. */
  private load(bytes: number): number {
    if (this.position + this.available(bytes) > this.start + this.filled) {
      this.start = this.position;
      this.filled = readSync(this.descriptor, this.window, 0, WINDOW_BYTES, this.start);
      if (this.filled < bytes) throw new EndOfFile();
    }
    return this.position - this.start;
  }
}
