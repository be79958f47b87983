import { useMutation, useQuery } from '@tanstack/react-query';
import { Download, Gauge } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { api, queryClient, STILL } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { Button, LinkButton } from '../common/button.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Notice } from '../common/notice.tsx';
import { PageBody, PageHeader } from '../common/page.tsx';
import { SearchInput } from '../common/search-input.tsx';
import { OtherModels } from '../qualify/model-status.tsx';
import { CalibrationsSection } from './calibrations-section.tsx';
import { DownloadDialog, DownloadStatus } from './download.tsx';
import { FoldersSection } from './folders-section.tsx';
import { ModelsTable } from './models-table.tsx';

export function ModelsScreen(): ReactNode {
  const { params, update } = useAddress();
  const [isDownloading, setDownloading] = useState(false);
  const query = useQuery(api.models.list.queryOptions(undefined, STILL));
  const { data: calibrating } = useQuery(api.calibration.status.queryOptions());
  useLiveScan(query.data?.models.filter(({ sha256, problem }) => !sha256 && !problem).length ?? 0);
  const search = params.get('search') ?? '';
  const isCalibrating = calibrating?.state === 'running';
  return (
    <>
      <PageHeader title="Models">
        <SearchInput label="Search the models" value={search} onChange={(text) => update({ search: text })} />
        <Button icon={Download} onClick={() => setDownloading(true)}>
          Download
        </Button>
        <LinkButton href="/qualify">Qualify</LinkButton>
        <LinkButton href={`/models/calibrate${isCalibrating ? '/measure' : ''}`} variant="primary" icon={Gauge}>
          {isCalibrating ? 'Calibrating…' : 'Calibrate'}
        </LinkButton>
      </PageHeader>
      <PageBody>
        <DownloadStatus />
        <Loaded query={query}>
          {({ models, warnings }) => (
            <div className="space-y-2">
              {warnings.map((warning) => (
                <Notice key={warning} tone="warning">
                  {warning}
                </Notice>
              ))}
              {models.length === 0 ? (
                <EmptyState title="No models yet">Add a folder that holds GGUF files, or download one.</EmptyState>
              ) : (
                <ModelsTable models={models.filter(({ path }) => path.toLowerCase().includes(search.toLowerCase()))} />
              )}
            </div>
          )}
        </Loaded>
        {query.data && <OtherModels listed={query.data.models.map(({ sha256 }) => sha256)} />}
        <CalibrationsSection />
        <FoldersSection />
      </PageBody>
      {isDownloading && <DownloadDialog onClose={() => setDownloading(false)} />}
    </>
  );
}

/** Has new models hashed, and scans again when a digest or a download is done. A scan is too slow to follow every change. */
function useLiveScan(unhashed: number): void {
  const { mutate: hash } = useMutation(api.models.hash.mutationOptions());
  const { data: hashing } = useQuery(api.models.hashStatus.queryOptions());
  const { data: download } = useQuery(api.models.downloadStatus.queryOptions());
  const hasUnhashed = unhashed > 0;
  useEffect(() => {
    if (hasUnhashed) hash();
  }, [hasUnhashed, hash]);
  const news = `${hashing?.state} ${hashing?.progress} ${download?.state}`;
  useEffect(() => {
    if (news) void queryClient.invalidateQueries(api.models.list.queryFilter());
  }, [news]);
}
