import { useMutation, useQuery } from '@tanstack/react-query';
import { FilePlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { referenceOf } from '#shared/suite-reference';
import { api, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Section } from '../common/page.tsx';
import { PathDialog } from '../common/path-dialog.tsx';
import { SUITE_PATH_HINT } from '../suites/path-hint.ts';
import { type SuiteChoice, SuiteGroup } from './suite-group.tsx';

export function SuitesSection({
  suites,
  onChange,
}: {
  suites: string[];
  onChange: (suites: string[]) => void;
}): ReactNode {
  const { data: builtIn = [] } = useQuery(api.suites.builtIn.queryOptions(undefined, STILL));
  const { data: batteries = [] } = useQuery(api.suites.batteries.queryOptions(undefined, STILL));
  const [isAdding, setAdding] = useState(false);
  // A clone has several tiers, and each stays on offer while it is not ticked.
  const [offered, setOffered] = useState<string[]>([]);
  const choiceOf = (source: string): SuiteChoice =>
    builtIn.find((suite) => suite.source === source) ?? { source, ...captionOf(source) };
  const others = [...new Set([...builtIn.map(({ source }) => source), ...offered, ...suites])].filter(
    (source) => !batteries.some((battery) => battery.suites.includes(source)),
  );
  const groups = others.length > 0 ? [...batteries, { name: 'other', suites: others }] : batteries;
  const pick = (sources: string[], isPicked: boolean): void =>
    onChange(isPicked ? [...new Set([...suites, ...sources])] : suites.filter((each) => !sources.includes(each)));
  const add = useMutation(
    api.suites.foreignAt.mutationOptions({
      onSuccess: (found, { path }) => {
        pick([found[0] ?? path], true);
        setOffered([...offered, ...found]);
        setAdding(false);
      },
    }),
  );
  return (
    <Section title="Suites" hint="The jobs to test them on. Code and agent suites need the sandbox.">
      {builtIn.length > 0 &&
        batteries.length > 0 &&
        groups.map(({ name, suites: members }) => (
          <SuiteGroup key={name} name={name} choices={members.map(choiceOf)} picked={suites} onPick={pick} />
        ))}
      <Button icon={FilePlus} onClick={() => setAdding(true)}>
        Add your own suite
      </Button>
      {isAdding && (
        <PathDialog
          title="Add a suite"
          hint={SUITE_PATH_HINT}
          action="Add"
          extensions={['.yaml', '.yml', '.json', '.ndjson']}
          onClose={() => setAdding(false)}
          onSubmit={(path) => add.mutate({ path })}
          error={add.error}
        />
      )}
    </Section>
  );
}

function captionOf(source: string): { title: string; description: string } {
  const reference = referenceOf(source);
  if (typeof reference === 'string') return { title: source, description: 'Your own suite' };
  const part = ('tier' in reference && reference.tier) || reference.path.split(/[/\\]/).at(-1);
  return { title: `${reference.format}: ${part}`, description: reference.path };
}
