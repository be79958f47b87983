import type { ReactNode } from 'react';
import { contestantColour } from '#shared/palette';
import { splitAtTellingPart } from '#shared/telling-part';

/** A name this short fits wherever names are shown. */
const SHORT = 20;

/** `among` is the bakeoff's contestants, in their own order. Where room is short, the start that it shares with another gives way first. */
export function ContestantName({ name, among }: { name: string; among: readonly { name: string }[] }): ReactNode {
  const [shared, telling] = splitAtTellingPart(name, name.length > SHORT ? among.map((each) => each.name) : []);
  return (
    <span
      className="inline-flex max-w-full items-center align-top *:overflow-hidden *:text-ellipsis *:whitespace-pre"
      title={name}
    >
      <span className="mr-2 size-2 shrink-0 rounded-full" style={{ background: contestantColour(among, name) }} />
      {shared && (
        <span className="shrink-[9999]" style={{ minWidth: `${Math.min(7, shared.length / 2)}ch` }}>
          {shared}
        </span>
      )}
      <span>{telling}</span>
    </span>
  );
}
