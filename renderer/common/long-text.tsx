import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { formatCount } from '#shared/format';

const STEP = 50_000;
const LONGEST_WORD = 20;

/** Text of any length, shown as text. Only its start is laid out until more is asked for. */
export function LongText({ text, first = 2000, code }: { text: string; first?: number; code?: boolean }): ReactNode {
  const [most, setMost] = useState(first);
  const wordEnd = text.lastIndexOf(' ', most);
  const shown = text.length > most && wordEnd > most - LONGEST_WORD ? wordEnd : most;
  return (
    <div className={clsx('verbatim', code && 'font-mono text-xs')}>
      {text.slice(0, shown)}
      {text.length > shown && (
        <button type="button" className="link ml-1 font-sans text-xs" onClick={() => setMost(most + STEP)}>
          … {formatCount(text.length - shown)} more characters
        </button>
      )}
    </div>
  );
}
