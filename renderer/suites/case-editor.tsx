import { keepPreviousData, skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import { api, STILL } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { Dialog, DialogActions } from '../common/dialog.tsx';
import { NotYet } from '../common/loaded.tsx';
import { ErrorNotice, Notice, Prose } from '../common/notice.tsx';
import { useKeys } from '../common/use-keys.ts';
import { refreshSuites } from './refresh.ts';
import type { SuiteInfo } from './suite-page.tsx';
import { TryCase } from './try-case.tsx';
import { YamlBox } from './yaml-box.tsx';

const PAUSE_MS = 300;
const NEW_KEYS = {
  'tool-call': 'expect:\n  calls: []',
  code: 'checks:\n  - { stdin: "", stdout: "" }',
  agent: 'files: { notes.txt: "" }\nexpect:\n  files: { notes.txt: { contains: "" } }',
};

/** Unsaved edits outlast a move to another case or screen. */
const useEdits = create<Record<string, { text: string; original: string | null } | undefined>>(() => ({}));

interface Props {
  suite: SuiteInfo;
  /** Null for a new case. */
  id: string | null;
  bakeoff: string | undefined;
  children: ReactNode;
}

export function CaseEditor({ suite: { source, kind, copy, isReadOnly }, id, bakeoff, children }: Props): ReactNode {
  const { update } = useAddress();
  const key = JSON.stringify([source, id]);
  const edit = useEdits((edits) => edits[key]);
  const saved = useQuery(api.suites.caseText.queryOptions(id === null ? skipToken : { source, id }, STILL));
  const text =
    edit?.text ??
    (id === null
      ? `id: new-case\nprompt: What the user says.\n${kind === 'harbor' ? '' : NEW_KEYS[kind]}`
      : saved.data);
  const original = edit ? edit.original : (saved.data ?? null);
  const isChanged = id === null || edit !== undefined;
  const settled = useSettled(isChanged ? text : undefined);
  const checked = useQuery(
    api.suites.checkDraft.queryOptions(settled === undefined ? skipToken : { source, id, text: settled }, {
      ...STILL,
      placeholderData: keepPreviousData,
    }),
  );
  const problems = isChanged ? (checked.data ?? []) : [];

  const revert = (): void => useEdits.setState({ [key]: undefined });
  const moveTo = async (place: { source: string; id?: string }): Promise<void> => {
    const isSameCase = place.source === source && place.id === id;
    if (!isSameCase) update({ suite: place.source, case: place.id, new: undefined });
    await refreshSuites();
    revert();
  };
  const save = useMutation(api.suites.saveCase.mutationOptions({ onSuccess: moveTo }));
  const remove = useMutation(api.suites.removeCase.mutationOptions({ onSuccess: (now) => moveTo({ source: now }) }));
  const [isRemoving, setRemoving] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  useKeys({ e: () => box.current?.focus() });
  if (text === undefined) return <NotYet error={saved.error} />;

  const draft = { source, id, text };
  const canSave = isChanged && !copy?.exists && !save.isPending;
  const onSave = (): void => {
    if (canSave) save.mutate({ ...draft, original });
  };
  return (
    <article aria-label="Case" className="min-w-0 flex-1 space-y-3 overflow-auto px-5 py-3">
      <header className="flex items-center gap-2">
        <h2 className="flex-1 truncate text-base font-semibold">{id ?? 'A new case'}</h2>
        {id !== null && !copy?.exists && !isReadOnly && (
          <Button variant="quiet" icon={Trash2} aria-label="Remove the case" onClick={() => setRemoving(true)} />
        )}
        {edit && (
          <Button
            onClick={() => {
              revert();
              save.reset();
              void refreshSuites();
            }}
          >
            Revert
          </Button>
        )}
        {!isReadOnly && (
          <Button variant={canSave ? 'primary' : 'plain'} disabled={!canSave} onClick={onSave} title="Ctrl+S">
            {copy ? 'Save in a copy' : 'Save'}
          </Button>
        )}
      </header>
      {children}
      <YamlBox
        ref={box}
        aria-label="The case, as YAML"
        value={text}
        readOnly={isReadOnly}
        problems={problems}
        onChange={({ target: { value } }) => {
          save.reset();
          useEdits.setState({ [key]: value === original ? undefined : { text: value, original } });
        }}
        onKeyDown={(event) => {
          if (event.key === 'Escape') event.currentTarget.blur();
          if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
          event.preventDefault();
          onSave();
        }}
      />
      {problems.map(({ line, message, isError }, index) => (
        <Notice key={index} tone={isError ? 'problem' : 'warning'}>
          {line !== null && `Line ${line}: `}
          <Prose text={message} />
        </Notice>
      ))}
      {!problems.some(({ isError }) => isError) && <ErrorNotice error={save.error} />}
      <TryCase draft={draft} bakeoff={bakeoff} />
      {isRemoving && id !== null && (
        <Dialog title={`Remove ${id}?`} onClose={() => setRemoving(false)}>
          <p>
            It is taken out of {copy ? 'a new copy of this suite' : 'the file'}. Bakeoffs keep its trials in their
            scores until you rescore them.
          </p>
          <ErrorNotice error={remove.error} />
          <DialogActions>
            <Button onClick={() => setRemoving(false)}>Keep it</Button>
            <Button
              icon={Trash2}
              className="text-fail"
              disabled={remove.isPending}
              onClick={() => remove.mutate({ source, id })}
            >
              Remove
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </article>
  );
}

/** `value`, once it has stopped changing. */
function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
