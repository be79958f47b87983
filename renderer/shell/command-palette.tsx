import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'wouter';
import { api } from '../api.ts';
import { bakeoffHref } from '../common/addresses.ts';
import { Dialog } from '../common/dialog.tsx';
import { TextInput } from '../common/fields.tsx';
import { Kbd } from '../common/kbd.tsx';
import { themes, useTheme } from './theme.ts';

const MOST_SHOWN = 12;

interface Command {
  label: string;
  kind: string;
  run: () => void;
}

export function CommandPalette(): ReactNode {
  const [commands, setCommands] = useState<Command[] | null>(null);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!document.querySelector('dialog[open]')) setCommands(commandsOnScreen());
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return (
    <>
      <button
        type="button"
        className="mb-2 flex h-8 items-center gap-2 rounded-md border bg-page px-2 text-muted"
        onClick={() => setCommands(commandsOnScreen())}
      >
        <Search size={14} />
        Go to
        <span className="ml-auto flex">
          <Kbd>{navigator.userAgent.includes('Mac') ? '⌘K' : 'Ctrl K'}</Kbd>
        </span>
      </button>
      {commands && <Palette onScreen={commands} onClose={() => setCommands(null)} />}
    </>
  );
}

/** Every screen's own tabs and main buttons are commands, so the palette cannot fall behind them. */
function commandsOnScreen(): Command[] {
  const read = (selector: string, kind: string): Command[] =>
    [...document.querySelectorAll<HTMLElement>(selector)].map((control) => ({
      // A key's hint follows on a line of its own.
      label: control.ariaLabel ?? control.innerText.replace(/\n.*/s, ''),
      kind,
      run: () => control.click(),
    }));
  return [
    ...read('main nav a', 'Tab'),
    ...read('main :is(header, [aria-label="Run"]) :is(a, button:enabled)', 'Action'),
    ...read('aside nav a', 'Screen'),
  ];
}

function Palette({ onScreen, onClose }: { onScreen: Command[]; onClose: () => void }): ReactNode {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState('');
  const [place, setPlace] = useState(0);
  const { data: bakeoffs = [] } = useQuery(api.bakeoffs.list.queryOptions());
  const all: Command[] = [
    ...onScreen.filter(({ label }) => label !== 'New bakeoff'),
    { label: 'New bakeoff', kind: 'Action', run: () => navigate('/new') },
    { label: 'Qualify models', kind: 'Action', run: () => navigate('/qualify') },
    ...bakeoffs.map(({ id, name }) => ({ label: name, kind: `Bakeoff ${id}`, run: () => navigate(bakeoffHref(id)) })),
    ...themes.map((theme) => ({
      label: `Use the ${theme} theme`,
      kind: 'Setting',
      run: () => useTheme.setState({ theme }),
    })),
  ];
  const words = typed.toLowerCase().split(' ');
  const shown = all
    .filter(({ label, kind }) => words.every((word) => `${label} ${kind}`.toLowerCase().includes(word)))
    .slice(0, MOST_SHOWN);
  const choose = (command: Command | undefined): void => {
    onClose();
    // After this dialog has gone, since the command may open another.
    setTimeout(() => command?.run());
  };
  return (
    <Dialog title="Go to" onClose={onClose}>
      <TextInput
        aria-label="A screen, bakeoff or action"
        placeholder="A screen, bakeoff or action"
        className="w-full"
        value={typed}
        onChange={(text = '') => [setTyped(text), setPlace(0)]}
        onKeyDown={(event) => {
          const by = { ArrowDown: 1, ArrowUp: shown.length - 1, Enter: 0 }[event.key];
          if (by === undefined || shown.length === 0) return;
          event.preventDefault();
          if (event.key === 'Enter') choose(shown[place]);
          else setPlace((place + by) % shown.length);
        }}
      />
      <ul className="h-96">
        {shown.map((command, index) => (
          <li key={index}>
            <button
              type="button"
              aria-current={index === place}
              className={clsx(
                'flex h-8 w-full items-center justify-between gap-3 rounded-md px-2 hover:bg-hover',
                index === place && 'bg-accent/10',
              )}
              onClick={() => choose(command)}
            >
              <span className="truncate">{command.label}</span>
              <span className="text-xs whitespace-nowrap text-muted">{command.kind}</span>
            </button>
          </li>
        ))}
        {shown.length === 0 && <li className="px-2 text-muted">Nothing matches.</li>}
      </ul>
    </Dialog>
  );
}
