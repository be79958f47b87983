import { useMutation } from '@tanstack/react-query';
import { FolderOpen, Play, Save } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { BakeoffFileInput } from '#shared/bakeoff-file';
import { plural } from '#shared/format';
import { referenceOf, sourceOf } from '#shared/suite-reference';
import { api } from '../api.ts';
import { bakeoffHref } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { Field, NumberInput, Select, TextInput } from '../common/fields.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { PageBody, PageFooter, PageHeader, Section } from '../common/page.tsx';
import { PathDialog } from '../common/path-dialog.tsx';
import { ContestantsSection, lackOf } from './contestants-section.tsx';
import { ProfilesSection } from './profiles-section.tsx';
import { SuitesSection } from './suites-section.tsx';

interface Form {
  file: BakeoffFileInput;
  base?: string;
  limit?: number;
}

/** Its state is a bakeoff file, so a setting that has no control here survives opening and saving. */
export function BakeoffForm({ initial, into }: { initial: Form; into?: string }): ReactNode {
  const [, navigate] = useLocation();
  const [form, setForm] = useState(initial);
  const [dialog, setDialog] = useState<'open' | 'save' | null>(null);
  const { file, limit } = form;
  const change = (changes: Partial<BakeoffFileInput>): void => setForm({ ...form, file: { ...file, ...changes } });
  const close = (): void => setDialog(null);

  const start = useMutation(api.runs.start.mutationOptions({ onSuccess: (id) => navigate(bakeoffHref(id)) }));
  const save = useMutation(api.files.saveForm.mutationOptions({ onSuccess: close }));
  const open = useMutation(api.files.openForm.mutationOptions({ onSuccess: (opened) => [setForm(opened), close()] }));
  const lacks = lackOf(file.contestants) ?? (file.suites.length === 0 && 'Pick a suite to start.');

  return (
    <>
      <PageHeader title={into ? `Add to ${file.name}` : 'New bakeoff'}>
        <Button icon={FolderOpen} onClick={() => setDialog('open')}>
          Open a file
        </Button>
        <Button icon={Save} disabled={!!lacks} onClick={() => setDialog('save')}>
          Save as a file
        </Button>
      </PageHeader>
      <PageBody narrow>
        {!into && (
          <Field label="Name">
            <TextInput
              placeholder="Untitled bakeoff"
              value={file.name?.toString()}
              onChange={(name) => change({ name })}
            />
          </Field>
        )}
        <ContestantsSection contestants={file.contestants} onChange={(contestants) => change({ contestants })} />
        <SuitesSection
          suites={file.suites.map(sourceOf)}
          onChange={(sources) => change({ suites: sources.map(referenceOf) })}
        />
        {!into && <ProfilesSection profiles={file.profiles} onChange={(profiles) => change({ profiles })} />}
        <Section title="Trials">
          <div className="grid grid-cols-3 gap-3">
            <Field label="Runs" hint="More cases usually tell more than more runs.">
              <NumberInput min={1} placeholder="3" value={file.runs} onChange={(runs) => change({ runs })} />
            </Field>
            <Field label="Cases of each suite" hint="An evenly spaced sample.">
              <NumberInput
                min={1}
                placeholder="All"
                value={limit}
                onChange={(cases) => setForm({ ...form, limit: cases })}
              />
            </Field>
            <Field label="Requests at once">
              <NumberInput
                min={1}
                placeholder="Whatever is fastest"
                value={file.concurrency === 'auto' ? undefined : file.concurrency}
                onChange={(concurrency) => change({ concurrency })}
              />
            </Field>
            <Field label="Fair context" hint={into ? 'Frozen at the first run.' : 'Tokens that every model gets.'}>
              <NumberInput
                min={1}
                disabled={!!into}
                placeholder={into ? 'Inherited' : 'As calibrated, else as needed'}
                value={file.context}
                onChange={(context) => change({ context })}
              />
            </Field>
            <Field label="Temperature">
              <NumberInput
                min={0}
                step={0.1}
                placeholder="Each model's own"
                value={file.sampling?.temperature}
                onChange={(temperature) => change({ sampling: { ...file.sampling, temperature } })}
              />
            </Field>
            <Field label="Tokens in one reply">
              <NumberInput
                min={1}
                placeholder="8192"
                value={file.sampling?.max_tokens}
                onChange={(cap) => change({ sampling: { ...file.sampling, max_tokens: cap } })}
              />
            </Field>
            <Field label="Headline score">
              <Select
                disabled={!!into}
                none={typeof file.weighting === 'object' ? "The file's weights" : undefined}
                options={['equal', 'pooled'] as const}
                labelOf={(each) => (each === 'equal' ? 'Equal-weighted' : 'Pooled')}
                value={typeof file.weighting === 'object' ? undefined : (file.weighting ?? 'equal')}
                onChange={(weighting) => change({ weighting })}
              />
            </Field>
          </div>
        </Section>
      </PageBody>
      <PageFooter notices={<ErrorNotice error={start.error} />}>
        <Button
          variant="primary"
          icon={Play}
          disabled={!!lacks || start.isPending}
          onClick={() => start.mutate({ ...form, into })}
        >
          {into ? 'Run what is new' : 'Start'}
        </Button>
        <span className="text-muted">
          {lacks ||
            `${plural(file.contestants.length * (Object.keys(file.profiles ?? {}).length || 1), 'contestant')}, ${plural(file.suites.length, 'suite')}, ${plural(file.runs ?? 3, 'run')}`}
        </span>
        {save.data && <output className="ml-auto truncate text-muted">Saved {save.data}</output>}
      </PageFooter>
      {dialog === 'open' && (
        <PathDialog
          title="Open a bakeoff file"
          action="Open"
          extensions={['.yaml', '.yml']}
          error={open.error}
          onSubmit={(path) => open.mutate({ path })}
          onClose={close}
        />
      )}
      {dialog === 'save' && (
        <PathDialog
          title="Save as a bakeoff file"
          action="Save"
          initial="~/bakeoff.yaml"
          extensions={[]}
          error={save.error}
          onSubmit={(path) => save.mutate({ ...form, path })}
          onClose={close}
        />
      )}
    </>
  );
}
