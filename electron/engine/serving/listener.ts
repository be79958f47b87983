import { withoutKey } from './http.ts';

/** What one frame added to a reply. Both are empty where it held only part of a call. */
export interface Piece {
  text: string;
  reasoning: string;
}

/** Someone who follows a reply as it arrives. */
export interface Listener {
  /** Called at each attempt, since a retry starts the reply again. */
  begin: () => void;
  hear: (piece: Piece) => void;
  /** Aborted once nobody waits for the reply. */
  gone: AbortSignal;
}

/** Passes one attempt's pieces on, holding back any ending that may turn out to be the start of the key. */
export class PieceFeed {
  private readonly held: Piece = { text: '', reasoning: '' };

  constructor(
    private readonly listener: Listener,
    private readonly key: string | null,
  ) {
    listener.begin();
  }

  add({ text, reasoning }: Piece): void {
    this.listener.hear({ text: this.release('text', text), reasoning: this.release('reasoning', reasoning) });
  }

  end(): void {
    if (this.held.text || this.held.reasoning) this.listener.hear(this.held);
  }

  private release(field: keyof Piece, more: string): string {
    const { key } = this;
    if (!key) return more;
    const text = withoutKey(this.held[field] + more, key);
    let cut = Math.max(0, text.length - key.length + 1);
    while (!key.startsWith(text.slice(cut))) cut++;
    this.held[field] = text.slice(cut);
    return text.slice(0, cut);
  }
}
