import clsx from 'clsx';
import { Boxes, ListChecks, type LucideIcon, Settings, Trophy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { Boundary } from '../common/boundary.tsx';
import icon from '../icon.svg';
import { CommandPalette } from './command-palette.tsx';
import { MemoryGauge } from './memory-gauge.tsx';

const SECTIONS: { href: string; label: string; Icon: LucideIcon }[] = [
  { href: '/', label: 'Bakeoffs', Icon: Trophy },
  { href: '/models', label: 'Models', Icon: Boxes },
  { href: '/suites', label: 'Suites', Icon: ListChecks },
  { href: '/settings', label: 'Settings', Icon: Settings },
];

export function Sidebar(): ReactNode {
  const [location] = useLocation();
  const current = SECTIONS.findLast(({ href }) => location.startsWith(href));
  return (
    <aside className="flex w-44 shrink-0 flex-col border-r bg-panel p-2">
      <div className="mb-2 flex h-10 items-center gap-2 px-2 text-[15px] font-semibold">
        <img src={icon} alt="" className="size-5" />
        Bakeoff
      </div>
      <CommandPalette />
      <nav aria-label="Sections" className="flex flex-1 flex-col gap-0.5">
        {SECTIONS.map(({ href, label, Icon }) => (
          <Link
            key={href}
            href={href}
            aria-current={href === current?.href ? 'page' : undefined}
            className={clsx(
              'flex h-8 items-center gap-2 rounded-md px-2 hover:bg-hover',
              href === current?.href ? 'bg-hover font-medium' : 'text-muted',
            )}
          >
            <Icon size={15} />
            {label}
          </Link>
        ))}
      </nav>
      <Boundary>
        <MemoryGauge />
      </Boundary>
    </aside>
  );
}
