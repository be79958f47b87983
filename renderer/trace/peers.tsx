import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { groupBy } from '#shared/collections';
import { plural } from '#shared/format';
import { useAddress } from '../common/addresses.ts';
import { ContestantName } from '../common/contestant-name.tsx';
import { OutcomeMark } from '../common/outcome.tsx';
import type { ShownTrial } from './use-trial.ts';

const MOST_RUNS = 8;

/** The trial that `beside` in the address asks for. A pass of the same contestant says most, so that comes first. */
export function besideOf({ id, contestant, peers }: ShownTrial, asked: string | null): number | undefined {
  const passes = peers.filter((peer) => peer.outcome === 'pass' && peer.id !== id);
  const chosen = peers.find((peer) => String(peer.id) === asked && peer.id !== id);
  return (chosen ?? passes.find((peer) => peer.contestant === contestant) ?? passes[0])?.id;
}

/** How everyone did on this case. Choosing a trial stands it beside this one. */
export function Peers({ bakeoff, trial }: { bakeoff: Bakeoff; trial: ShownTrial }): ReactNode {
  const { update } = useAddress();
  const passes = trial.peers.filter(({ outcome }) => outcome === 'pass').length;
  return (
    <section aria-label="This case" className="text-xs">
      <h3 className="caption mb-1">
        This case: {passes} of {plural(trial.peers.length, 'trial')} passed
      </h3>
      {[...groupBy(trial.peers, ({ contestant }) => contestant)].map(([name, runs]) => (
        <div key={name} className="flex items-center">
          <span className="min-w-0 flex-1">
            <ContestantName name={name} among={bakeoff.contestants} />
          </span>
          {runs.slice(0, MOST_RUNS).map(({ id, run, outcome, summary }) => (
            <button
              key={id}
              type="button"
              tabIndex={-1}
              title={`Run ${run}: ${summary || outcome}`}
              className={clsx(
                'flex size-5 items-center overflow-hidden rounded pl-[3px]',
                id === trial.id ? 'bg-accent/15' : 'hover:bg-hover',
              )}
              onClick={() => update({ beside: id })}
            >
              <OutcomeMark outcome={outcome}>{''}</OutcomeMark>
            </button>
          ))}
          {runs.length > MOST_RUNS && <span className="text-muted">+{runs.length - MOST_RUNS}</span>}
        </div>
      ))}
    </section>
  );
}
