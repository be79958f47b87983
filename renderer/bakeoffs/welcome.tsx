import { useMutation } from '@tanstack/react-query';
import { FlaskConical, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api } from '../api.ts';
import { bakeoffHref } from '../common/addresses.ts';
import { Button, LinkButton } from '../common/button.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { ProgramStatus } from '../settings/program-status.tsx';
import { ImportButton } from '../exchange/import-button.tsx';

export function Welcome(): ReactNode {
  return (
    <div className="m-auto w-full max-w-2xl space-y-6 overflow-auto p-8">
      <div className="space-y-2">
        <h1 className="text-2xl font-semibold">Which model can you trust with the job?</h1>
        <p className="text-[15px] text-muted">
          Bakeoff runs your models through the same cases, says which differences are real, and shows you every failure.
        </p>
      </div>
      <div className="card divide-y">
        <ProgramStatus program="llama-server" />
        <Choice title="Compare your models" about="Pick GGUF files or running servers, and the jobs to test them on.">
          <LinkButton href="/new" variant="primary" icon={Plus}>
            New bakeoff
          </LinkButton>
        </Choice>
        <Choice
          title="Can one be trusted at all?"
          about="Stages and trust gates, which stop as soon as the answer is no."
        >
          <LinkButton href="/qualify">Qualify</LinkButton>
        </Choice>
        <Choice title="No model at hand?" about="Five made-up contestants go through the real engine in a few seconds.">
          <DemoButton />
        </Choice>
        <Choice title="Have results already?" about="See which of another harness's differences are real.">
          <ImportButton />
        </Choice>
      </div>
    </div>
  );
}

function Choice({ title, about, children }: { title: string; about: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex items-center gap-4 p-4">
      <div className="flex-1">
        <h2 className="font-semibold">{title}</h2>
        <p className="text-muted">{about}</p>
      </div>
      {children}
    </div>
  );
}

export function DemoButton(): ReactNode {
  const [, navigate] = useLocation();
  const demo = useMutation(api.runs.demo.mutationOptions({ onSuccess: (id) => navigate(bakeoffHref(id)) }));
  return (
    <>
      <ErrorNotice error={demo.error} />
      <Button icon={FlaskConical} disabled={demo.isPending} onClick={() => demo.mutate()}>
        Run the simulated demo
      </Button>
    </>
  );
}
