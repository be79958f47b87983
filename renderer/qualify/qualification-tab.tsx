import { useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { api } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { download } from '../common/download.ts';
import { Loaded } from '../common/loaded.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { PageBody, Section } from '../common/page.tsx';
import { CandidateView } from './candidate-view.tsx';
import { Funnel } from './funnel.tsx';

export function QualificationTab({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  const { id, name } = bakeoff;
  const { params, hrefWith } = useAddress();
  const query = useQuery(api.qualification.candidates.queryOptions({ id }));
  const packet = useMutation(
    api.qualification.packet.mutationOptions({
      onSuccess: (base64) =>
        download(
          name,
          'zip',
          Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
        ),
    }),
  );
  return (
    <Loaded query={query}>
      {(candidates) => {
        const shown = candidates.find((each) => each.name === params.get('candidate')) ?? candidates[0];
        return (
          <PageBody>
            <Section
              title="Where each candidate stopped"
              actions={
                <Button
                  variant="quiet"
                  icon={Download}
                  disabled={packet.isPending}
                  onClick={() => packet.mutate({ id })}
                >
                  Save the evidence packet
                </Button>
              }
            >
              <ErrorNotice error={packet.error} />
              <Funnel candidates={candidates} selected={shown?.name} hrefOf={(candidate) => hrefWith({ candidate })} />
            </Section>
            {shown && <CandidateView key={shown.name} bakeoff={bakeoff} candidate={shown} />}
          </PageBody>
        );
      }}
    </Loaded>
  );
}
