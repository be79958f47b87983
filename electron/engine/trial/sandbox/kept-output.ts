/** The start and the end of a stream, in memory that does not grow with it. */
export class KeptOutput {
  readonly #limit: number;
  readonly #half: number;
  readonly #head: Buffer[] = [];
  #tail: Buffer[] = [];
  #tailBytes = 0;
  #total = 0;

  constructor(limit: number) {
    this.#limit = limit;
    this.#half = Math.floor(limit / 2);
  }

  get omittedBytes(): number {
    return Math.max(0, this.#total - this.#limit);
  }

  add(data: Buffer): void {
    const room = Math.max(0, this.#half - this.#total);
    const rest = data.subarray(room);
    this.#total += data.length;
    if (room > 0) this.#head.push(data.subarray(0, room));
    this.#tail.push(rest);
    this.#tailBytes += rest.length;
    if (this.#tailBytes > 2 * this.#limit) {
      this.#tail = [this.#end()];
      this.#tailBytes = this.#limit - this.#half;
    }
  }

  text(): string {
    const mark = this.omittedBytes > 0 ? `\n[${this.omittedBytes} bytes of output omitted]\n` : '';
    return Buffer.concat([...this.#head, Buffer.from(mark), this.#end()]).toString();
  }

  #end(): Buffer {
    return Buffer.concat(this.#tail).subarray(this.#half - this.#limit);
  }
}
