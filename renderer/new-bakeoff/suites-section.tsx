import { useQuery } from '@tanstack/react-query';
import { FilePlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plural } from '#shared/format';
import { api, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Section } from '../common/page.tsx';
import { PathDialog } from '../common/path-dialog.tsx';

export function SuitesSection({
  suites,
  onChange,
}: {
  suites: string[];
  onChange: (suites: string[]) => void;
}): ReactNode {
  const { data: builtIn = [] } = useQuery(api.suites.builtIn.queryOptions(undefined, STILL));
  const [isAdding, setAdding] = useState(false);
  const own = suites.filter((source) => !builtIn.some((suite) => suite.source === source));
  const choices = [
    ...builtIn.map(({ source, description, cases }) => ({ source, size: plural(cases, 'case'), description })),
    ...own.map((source) => ({ source, size: '', description: 'Your own suite' })),
  ];
  const toggle = (source: string): void =>
    onChange(suites.includes(source) ? suites.filter((each) => each !== source) : [...suites, source]);
  return (
    <Section title="Suites" hint="The jobs to test them on.">
      <div className="grid grid-cols-2 gap-2">
        {choices.map(({ source, size, description }) => (
          <label
            key={source}
            className="card grid cursor-pointer grid-cols-[auto_1fr_auto] content-start items-center gap-x-2.5 px-3 py-2 has-checked:border-accent/60 has-checked:bg-accent/5"
          >
            <input type="checkbox" checked={suites.includes(source)} onChange={() => toggle(source)} />
            <span className="truncate font-medium">{source}</span>
            <span className="text-xs text-muted">{size}</span>
            <span className="col-span-2 col-start-2 line-clamp-2 text-xs text-muted">{description}</span>
          </label>
        ))}
      </div>
      <Button icon={FilePlus} onClick={() => setAdding(true)}>
        Add your own suite
      </Button>
      {isAdding && (
        <PathDialog
          title="Add a suite file or folder"
          action="Add"
          extensions={['.yaml', '.yml']}
          onClose={() => setAdding(false)}
          onSubmit={(path) => {
            if (!suites.includes(path)) toggle(path);
            setAdding(false);
          }}
        />
      )}
    </Section>
  );
}
