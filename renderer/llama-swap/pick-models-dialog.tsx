import { skipToken, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { formatCount, plural } from '#shared/format';
import { describeFilters, type SwapChoice } from '#shared/llama-swap';
import { api, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Dialog, DialogActions } from '../common/dialog.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { ConfigPathForm } from './config-path-form.tsx';
import { useConfigPath } from './config-path.ts';

interface Props {
  withAliases?: boolean;
  onPick: (config: string, names: string[]) => void;
  onClose: () => void;
}

export function PickModelsDialog({ withAliases, onPick, onClose }: Props): ReactNode {
  const { path } = useConfigPath();
  const [ticked, setTicked] = useState<string[]>([]);
  const { data, error, refetch } = useQuery(
    api.swap.models.queryOptions(path ? { path } : skipToken, { ...STILL, staleTime: 0 }),
  );
  const models = (!error && data?.models.filter(({ aliasOf }) => withAliases || !aliasOf)) || [];
  const picked = models.map(({ name }) => name).filter((name) => ticked.includes(name));
  const toggle = (name: string): void =>
    setTicked(ticked.includes(name) ? ticked.filter((each) => each !== name) : [...ticked, name]);
  return (
    <Dialog title="Add from llama-swap" onClose={onClose}>
      <ConfigPathForm action="Read" onSubmit={() => void refetch()} />
      <ErrorNotice error={error} />
      {data?.models.length === 0 && <p className="text-muted">This config has no models.</p>}
      <div className="card max-h-80 divide-y overflow-auto empty:hidden">
        {models.map((model) => (
          <label key={model.name} className="flex cursor-pointer items-center gap-2.5 px-3 py-2 hover:bg-panel">
            <input type="checkbox" checked={ticked.includes(model.name)} onChange={() => toggle(model.name)} />
            <Summary {...model} />
          </label>
        ))}
      </div>
      <DialogActions>
        <Button
          variant="primary"
          disabled={picked.length === 0}
          onClick={() => {
            if (data) onPick(data.path, picked);
            onClose();
          }}
        >
          Add {plural(picked.length, 'model')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

function Summary({ name, aliasOf, file, context, group, filters }: SwapChoice): ReactNode {
  const facts = [
    aliasOf ? `alias of ${aliasOf}` : file,
    context && `${formatCount(context)} tokens`,
    group && `group ${group}`,
  ];
  const filtering = describeFilters(filters);
  return (
    <span className="min-w-0">
      <span className="block truncate font-medium">{name}</span>
      <span className="block truncate text-xs text-muted">{facts.filter(Boolean).join(' · ')}</span>
      {filtering && <span className="block text-xs break-words text-warn">Filters: {filtering}</span>}
    </span>
  );
}
