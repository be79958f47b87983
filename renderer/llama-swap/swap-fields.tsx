import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { filterNotices } from '#shared/llama-swap';
import { api, STILL } from '../api.ts';
import { Field, TextInput } from '../common/fields.tsx';
import { Notice } from '../common/notice.tsx';
import { PathInput } from '../common/path-input.tsx';

interface SwapDraft {
  llama_swap?: string;
  model?: string | number;
  url?: string;
}

interface Props {
  draft: SwapDraft;
  change: (changes: SwapDraft) => void;
}

export function SwapFields({ draft, change }: Props): ReactNode {
  return (
    <>
      <Field label="llama-swap config" className="flex-1">
        <PathInput
          extensions={['.yaml', '.yml']}
          value={draft.llama_swap}
          onChange={(path = '') => change({ llama_swap: path })}
        />
      </Field>
      <Field label="Model" className="w-44">
        <TextInput value={draft.model?.toString()} onChange={(model) => change({ model })} />
      </Field>
    </>
  );
}

export function SwapAddressField({ draft, change }: Props): ReactNode {
  return (
    <Field label="Address of a running llama-swap" className="col-span-3" hint="Left empty, Bakeoff starts its own.">
      <TextInput placeholder="http://127.0.0.1:8080" value={draft.url} onChange={(url) => change({ url })} />
    </Field>
  );
}

export function FilterNotice({ draft: { llama_swap: path, model } }: { draft: SwapDraft }): ReactNode {
  const { data } = useQuery(api.swap.models.queryOptions(path ? { path } : skipToken, STILL));
  const filters = data?.models.find(({ name }) => name === String(model))?.filters;
  const notices = filters ? filterNotices(filters) : [];
  return notices.length > 0 && <Notice tone="warning">{notices.join(' ')}</Notice>;
}
