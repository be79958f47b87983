import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import type { TrialRow } from '#shared/trial';
import { ContestantName } from './contestant-name.tsx';

interface Props {
  bakeoff: Bakeoff;
  trial: Pick<TrialRow, 'case' | 'contestant' | 'run'>;
  isFaint?: boolean;
}

/** Which trial a row of a narrow list is, on two lines. */
export function TrialLabel({ bakeoff, trial, isFaint }: Props): ReactNode {
  return (
    <span className="grid flex-1 grid-cols-[minmax(0,1fr)_auto] items-baseline gap-x-2">
      <span className={clsx('truncate leading-[18px]', isFaint && 'text-muted')} title={trial.case}>
        {trial.case}
      </span>
      <span className="text-right text-xs text-muted">run {trial.run}</span>
      <span className="col-span-2 flex text-xs text-muted">
        <ContestantName name={trial.contestant} among={bakeoff.contestants} />
      </span>
    </span>
  );
}
