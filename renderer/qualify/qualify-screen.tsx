import { useMutation } from '@tanstack/react-query';
import { FolderOpen, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import type { BakeoffFileInput } from '#shared/bakeoff-file';
import { stageDescriptions, stageLabels, stages } from '#shared/qualification/rules';
import { api } from '../api.ts';
import { bakeoffHref } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { Field, TextInput } from '../common/fields.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { PageBody, PageFooter, PageHeader, Section } from '../common/page.tsx';
import { PathDialog } from '../common/path-dialog.tsx';
import { ContestantsSection, lackOf } from '../new-bakeoff/contestants-section.tsx';
import { prefilled } from '../new-bakeoff/prefilled.ts';
import { VerifyButton } from './verify-button.tsx';

interface Form {
  file: Omit<BakeoffFileInput, 'suites'>;
  base?: string;
}

export function QualifyScreen(): ReactNode {
  const [, navigate] = useLocation();
  const [params] = useSearchParams();
  const [form, setForm] = useState<Form>({ file: prefilled({ contestants: [], suites: [] }, params) });
  const [isOpening, setOpening] = useState(false);
  const { file } = form;
  const lack = lackOf(file.contestants);
  const change = (changes: Partial<Form['file']>): void => setForm({ ...form, file: { ...file, ...changes } });
  const start = useMutation(api.qualification.start.mutationOptions({ onSuccess: (id) => navigate(bakeoffHref(id)) }));
  const open = useMutation(
    api.qualification.open.mutationOptions({ onSuccess: (opened) => [setForm(opened), setOpening(false)] }),
  );
  return (
    <>
      <PageHeader title="Qualify models">
        <VerifyButton />
        <Button icon={FolderOpen} onClick={() => setOpening(true)}>
          Open a file
        </Button>
      </PageHeader>
      <PageBody narrow>
        <Section
          title="Can this configuration be trusted at all?"
          hint="Each candidate stops as soon as the answer is no. To change a threshold, open a file that sets it."
        >
          <ol className="card grid grid-cols-5 divide-x">
            {stages.map((stage, index) => (
              <li key={stage} className="space-y-1 p-3">
                <div className="font-medium">
                  {index + 1}. {stageLabels[stage]}
                </div>
                <div className="text-xs text-muted">{stageDescriptions[stage]}</div>
              </li>
            ))}
          </ol>
        </Section>
        <Field label="Name">
          <TextInput placeholder="Qualification" value={file.name?.toString()} onChange={(name) => change({ name })} />
        </Field>
        <ContestantsSection contestants={file.contestants} onChange={(contestants) => change({ contestants })} />
      </PageBody>
      <PageFooter notices={<ErrorNotice error={start.error} />}>
        <Button variant="primary" icon={Play} disabled={!!lack || start.isPending} onClick={() => start.mutate(form)}>
          Start qualifying
        </Button>
        <span className="text-muted">{lack}</span>
      </PageFooter>
      {isOpening && (
        <PathDialog
          title="Qualify the contestants of a bakeoff file"
          action="Open"
          extensions={['.yaml', '.yml']}
          error={open.error}
          onSubmit={(path) => open.mutate({ path })}
          onClose={() => setOpening(false)}
        />
      )}
    </>
  );
}
