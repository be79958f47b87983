import { useMutation, useQuery } from '@tanstack/react-query';
import { FolderPlus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, queryClient } from '../api.ts';
import { Badge } from '../common/badge.tsx';
import { Button } from '../common/button.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { Section } from '../common/page.tsx';
import { PathDialog } from '../common/path-dialog.tsx';

export function FoldersSection(): ReactNode {
  const { data: folders = [] } = useQuery(api.models.folders.queryOptions());
  const [isAdding, setAdding] = useState(false);
  const onSuccess = (): void => {
    setAdding(false);
    void queryClient.invalidateQueries(api.models.list.queryFilter());
    void queryClient.invalidateQueries(api.machine.settings.queryFilter());
  };
  const add = useMutation(api.models.addFolder.mutationOptions({ onSuccess }));
  const remove = useMutation(api.models.removeFolder.mutationOptions({ onSuccess }));
  return (
    <Section
      title="Folders"
      hint="~/models and the caches of Hugging Face, llama.cpp and LM Studio are listed without being added."
      actions={
        <Button icon={FolderPlus} onClick={() => setAdding(true)}>
          Add a folder
        </Button>
      }
    >
      <ul className="card divide-y empty:hidden">
        {folders.map(({ path, isChosen }) => (
          <li key={path} className="flex h-10 items-center justify-between gap-3 px-3">
            <span className="truncate">{path}</span>
            {isChosen ? (
              <Button
                variant="quiet"
                icon={X}
                aria-label={`Stop listing ${path}`}
                onClick={() => remove.mutate(path)}
              />
            ) : (
              <Badge>found</Badge>
            )}
          </li>
        ))}
      </ul>
      <ErrorNotice error={remove.error} />
      {isAdding && (
        <PathDialog
          title="Add a folder of models"
          action="Add"
          extensions={[]}
          error={add.error}
          onSubmit={(path) => add.mutate(path)}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  );
}
