import { Fragment, type ReactNode, useState } from 'react';
import { Button } from '../common/button.tsx';
import { Dialog } from '../common/dialog.tsx';
import { Kbd } from '../common/kbd.tsx';
import { useKeys } from '../common/use-keys.ts';

type Keys = Record<string, [keys: string, does: string][]>;

const EVERYWHERE: Keys = {
  Tag: [
    ['m h x', 'Model, harness or mixed'],
    ['a', 'Accept the suggestion'],
    ['n', 'Add a kind and a note'],
    ['⌫', 'Take the tag off'],
    ['u', 'Undo'],
    ['e', 'This answer is also right'],
  ],
  Move: [
    ['j k', 'Next or previous trial'],
    ['← →', 'Previous or next step'],
    [', .', 'Ten steps back or on'],
    ['Home End', 'First or last step'],
    ['w', 'Where it went wrong'],
    ['PgUp PgDn', 'Scroll the trace'],
    ['/', 'Search'],
  ],
  Look: [
    ['1 … 6', 'Messages, State, Tools, Raw, Prompt, Log'],
    ['o', 'Open out long text'],
    ['b', 'A passing trial beside it'],
    ['c', 'Copy the step as curl'],
    ['l', 'Run the step again, live'],
  ],
};

const IN_QUEUE: Keys = {
  Queue: [
    ['M H X A', 'The same, for the rest of the group'],
    ['s', 'The same tag and note as last time'],
    ['J K', 'Next or previous group'],
    ['t', 'Next untagged trial'],
    ['g', 'Group another way'],
  ],
};

export function KeysHelp({ hasQueue }: { hasQueue?: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useKeys({ '?': () => setOpen(true) });
  return (
    <>
      <Button variant="quiet" className="-mr-2" aria-label="Keys" title="Keys" onClick={() => setOpen(true)}>
        <Kbd>?</Kbd>
      </Button>
      {isOpen && (
        <Dialog title="Keys" onClose={() => setOpen(false)}>
          <div className="grid grid-cols-2 gap-x-5 gap-y-4">
            {Object.entries({ ...EVERYWHERE, ...(hasQueue && IN_QUEUE) }).map(([title, keys]) => (
              <section key={title}>
                <h3 className="caption mb-1">{title}</h3>
                <dl className="grid grid-cols-[5.5rem_1fr] gap-y-1">
                  {keys.map(([names, does]) => (
                    <Fragment key={names}>
                      <dt className="space-x-0.5">
                        {names
                          .split(' ')
                          .map((name) => (name === '…' ? <span key={name}>…</span> : <Kbd key={name}>{name}</Kbd>))}
                      </dt>
                      <dd>{does}</dd>
                    </Fragment>
                  ))}
                </dl>
              </section>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
