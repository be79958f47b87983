import { useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { SIDE_BY_SIDE_NOTE, sideBySideTable } from '#shared/qualification/tables';
import { describeField } from '#shared/qualification/wording';
import { api } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { download } from '../common/download.ts';
import { Headline } from '../common/headline.tsx';
import { Loaded } from '../common/loaded.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { PageBody, Section } from '../common/page.tsx';
import { ReportButton } from '../results/report-button.tsx';
import { TableView } from '../results/table-view.tsx';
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
        const compared = sideBySideTable(candidates);
        return (
          <PageBody>
            <Headline text={describeField(candidates)} />
            {compared && (
              <Section title="Side by side" hint={SIDE_BY_SIDE_NOTE}>
                <TableView bakeoffId={id} table={compared} />
              </Section>
            )}
            <Section
              title="Where each candidate stopped"
              hint="Choose one to see its evidence below."
              actions={
                <>
                  <ReportButton bakeoff={bakeoff} formats={['html', 'markdown']} />
                  <Button
                    variant="quiet"
                    icon={Download}
                    disabled={packet.isPending}
                    onClick={() => packet.mutate({ id })}
                  >
                    Save the evidence packet
                  </Button>
                </>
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
