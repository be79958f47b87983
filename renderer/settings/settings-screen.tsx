import { useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { programNameSchema } from '#shared/settings';
import type { Check } from '#shared/setup';
import { api, STILL } from '../api.ts';
import { Badge } from '../common/badge.tsx';
import { Button } from '../common/button.tsx';
import { Field, Select } from '../common/fields.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Prose } from '../common/notice.tsx';
import { OutcomeMark } from '../common/outcome.tsx';
import { PageBody, PageHeader, Section } from '../common/page.tsx';
import { themes, useTheme } from '../shell/theme.ts';
import { ProgramPath } from './program-path.tsx';
import { ProgramStatus } from './program-status.tsx';

export function SettingsScreen(): ReactNode {
  const doctor = useQuery(api.machine.doctor.queryOptions(undefined, STILL));
  const theme = useTheme((state) => state.theme);
  return (
    <>
      <PageHeader title="Settings" />
      <PageBody narrow>
        <Section title="Programs">
          <div className="card divide-y">
            {programNameSchema.options.map((program) => (
              <div key={program}>
                <ProgramStatus program={program} />
                <ProgramPath program={program} />
              </div>
            ))}
          </div>
        </Section>
        <Section
          title="This machine"
          actions={
            <Button icon={RefreshCw} disabled={doctor.isFetching} onClick={() => void doctor.refetch()}>
              Check again
            </Button>
          }
        >
          <Loaded query={doctor}>
            {(checks) => (
              <ul className="card divide-y">
                {checks
                  .filter(({ name }) => !programNameSchema.safeParse(name).success)
                  .map((check) => (
                    <CheckRow key={check.name} check={check} />
                  ))}
              </ul>
            )}
          </Loaded>
        </Section>
        <Section title="Appearance">
          <Field label="Theme" className="w-56">
            <Select
              value={theme}
              options={themes}
              onChange={(chosen = 'system') => useTheme.setState({ theme: chosen })}
            />
          </Field>
        </Section>
      </PageBody>
    </>
  );
}

function CheckRow({ check: { name, status, found, fix } }: { check: Check }): ReactNode {
  return (
    <li className="flex items-start gap-4 px-4 py-2.5">
      <span className="w-28 shrink-0 font-medium">{name}</span>
      <div className="verbatim min-w-0 flex-1 text-muted">
        <Prose text={found} />
        {fix && (
          <div className="text-ink">
            <Prose text={fix} />
          </div>
        )}
      </div>
      {status === 'warning' ? (
        <Badge tone="warning">warning</Badge>
      ) : (
        <OutcomeMark outcome={status === 'ok' ? 'pass' : 'fail'}>{status}</OutcomeMark>
      )}
    </li>
  );
}
