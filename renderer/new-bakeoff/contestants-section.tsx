import { useQuery } from '@tanstack/react-query';
import { ArrowLeftRight, FileBox, Plus, Server } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatMebibytes } from '#shared/format';
import { api, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Section } from '../common/page.tsx';
import { HolderNotice } from '../llama-swap/holder-notice.tsx';
import { PickModelsDialog } from '../llama-swap/pick-models-dialog.tsx';
import { ContestantCard, type Draft, nameFromPath } from './contestant-card.tsx';

export function ContestantsSection({
  contestants,
  onChange,
}: {
  contestants: Draft[];
  onChange: (contestants: Draft[]) => void;
}): ReactNode {
  const { data: scan } = useQuery(api.models.list.queryOptions(undefined, STILL));
  const found = scan?.models.filter(({ problem }) => !problem) ?? [];
  const [isPicking, setPicking] = useState(false);
  const add = (...drafts: Draft[]): void => onChange(drafts.reduce(withAnother, contestants));
  return (
    <Section
      title="Contestants"
      hint="A model file, a llama-swap entry or any OpenAI-compatible server. Other settings make another contestant."
    >
      {contestants.map((draft, index) => (
        <ContestantCard
          key={index}
          draft={draft}
          number={index + 1}
          onChange={(changed) => onChange(contestants.with(index, changed))}
          onRemove={() => onChange(contestants.toSpliced(index, 1))}
        />
      ))}
      <div className="flex gap-2">
        <Button icon={FileBox} onClick={() => add({ name: '', gguf: '' })}>
          Add a GGUF file
        </Button>
        <Button icon={Server} onClick={() => add({ name: '', url: '' })}>
          Add an endpoint
        </Button>
        <Button icon={ArrowLeftRight} onClick={() => setPicking(true)}>
          Add from llama-swap
        </Button>
      </div>
      {contestants.some(({ url, simulated }) => url === undefined && simulated === undefined) && <HolderNotice />}
      {isPicking && (
        <PickModelsDialog
          withAliases
          onClose={() => setPicking(false)}
          onPick={(config, names) => add(...names.map((model) => ({ name: model, llama_swap: config, model })))}
        />
      )}
      {found.length > 0 && (
        <div className="space-y-1 pt-1">
          <h3 className="caption">Found on this machine</h3>
          <div className="flex max-h-28 flex-wrap gap-1.5 overflow-auto">
            {found.map(({ path, bytes }) => (
              <Button
                key={path}
                icon={Plus}
                title={path}
                className="h-7! font-normal!"
                onClick={() => add({ name: nameFromPath(path), gguf: path })}
              >
                {nameFromPath(path)} <span className="text-xs text-muted">{formatMebibytes(bytes / 2 ** 20)}</span>
              </Button>
            ))}
          </div>
        </div>
      )}
    </Section>
  );
}

/** What has to be filled in before these can start, as a sentence. */
export function lackOf(contestants: readonly Draft[]): string | undefined {
  if (contestants.length === 0) return 'Add a contestant to start.';
  const lacks = contestants.flatMap(({ name, gguf, url }, index) => {
    const lack = (gguf === '' && 'a GGUF file') || (url === '' && 'an address') || (name === '' && 'a name');
    return lack ? `Contestant ${index + 1} needs ${lack}.` : [];
  });
  return lacks[0];
}

function withAnother(contestants: Draft[], draft: Draft): Draft[] {
  const taken = contestants.filter(
    ({ name }) => draft.name !== '' && String(name).replace(/ \(\d+\)$/, '') === draft.name,
  ).length;
  return [...contestants, taken > 0 ? { ...draft, name: `${draft.name} (${taken + 1})` } : draft];
}
