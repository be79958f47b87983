import clsx from 'clsx';
import { structuredPatch } from 'diff';
import { Fragment, type ReactNode, useMemo } from 'react';
import { isJsonObject } from '#shared/json';
import { type Leaf, structuralDiff } from '#shared/structural-diff';
import type { Difference } from '#shared/verdict';
import { LongText } from '../common/long-text.tsx';
import { Prose } from '../common/notice.tsx';
import { PatchLines } from '../common/patch.tsx';

const DIFF_LIMIT_MS = 100;

type Sides = readonly [before: string, after: string];

/** Calls of two different tools have no fields in common, so each is one line. */
function leavesOf({ at, expected, got }: Difference): Leaf[] {
  const isOtherTool = at === 'call' && isJsonObject(expected) && isJsonObject(got) && expected.name !== got.name;
  return isOtherTool ? [{ path: '', before: expected, after: got, isSame: false }] : structuralDiff(expected, got);
}

function textOf(value: unknown): string {
  const isCall = isJsonObject(value) && typeof value.name === 'string' && 'arguments' in value;
  return isCall
    ? `${String(value.name)} ${value.arguments ? JSON.stringify(value.arguments) : '(unreadable)'}`
    : (JSON.stringify(value) ?? 'nothing');
}

/** `summary` is what the verdict has already said. */
export function DifferenceView({ difference, summary }: { difference: Difference; summary: string }): ReactNode {
  const { at, note } = difference;
  return (
    <div className="space-y-1 rounded-md border bg-page px-2.5 py-2">
      <div className="caption verbatim">
        <Prose text={note && !summary.includes(note) ? `${at}: ${note}` : at} />
      </div>
      <Leaves leaves={leavesOf(difference)} sides={['expected', 'got']} />
    </div>
  );
}

/** Fields that agree take one faint line, and those that differ show both sides. */
export function Leaves({ leaves, sides }: { leaves: Leaf[]; sides: Sides }): ReactNode {
  return (
    <dl className="grid grid-cols-[3.6rem_1fr] items-baseline gap-y-0.5 text-xs *:min-w-0">
      {leaves.map(({ path, before, after, isSame }) => {
        const line = (label: string, tone: string, value: unknown): ReactNode => (
          <>
            <dt className={tone}>{label}</dt>
            <dd className={clsx((isSame || value === undefined) && 'text-muted')}>
              <LongText code first={240} text={`${path && `${path}: `}${textOf(value)}`} />
            </dd>
          </>
        );
        const [a = '', b = ''] = [before, after];
        const isLines =
          typeof a === 'string' && typeof b === 'string' && (path !== '' || a.includes('\n')) && (a + b).includes('\n');
        return (
          <Fragment key={path}>
            {isSame && line('both', 'text-muted', before)}
            {!isSame && isLines && (
              <>
                <dt className="col-span-2 text-muted">
                  {path} (− {sides[0]}, + {sides[1]})
                </dt>
                <dd className="col-span-2">
                  <TextDiff before={a} after={b} />
                </dd>
              </>
            )}
            {!isSame && !isLines && line(sides[0], 'text-pass', before)}
            {!isSame && !isLines && line(sides[1], 'text-fail', after)}
          </Fragment>
        );
      })}
    </dl>
  );
}

export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const lines = useMemo(() => {
    const patch = structuredPatch('', '', before, after, '', '', { context: 3, timeout: DIFF_LIMIT_MS });
    const whole = (sign: string, text: string): string[] => text.split('\n').map((line) => sign + line);
    return (
      patch?.hunks.flatMap((hunk) => [`@ line ${hunk.newStart}`, ...hunk.lines]) ?? [
        ...whole('-', before),
        ...whole('+', after),
      ]
    );
  }, [before, after]);
  return <PatchLines lines={lines} />;
}
