import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { ArrowLeftRight, FileBox, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { CACHE_TYPES } from '#shared/cache-types';
import {
  type CalibrationRequest,
  calibrationRequestSchema,
  describeMemory,
  describeSmallerCaches,
  MOST_CALIBRATED,
} from '#shared/calibration';
import { formatMebibytes, plural } from '#shared/format';
import { parseEntryReference } from '#shared/llama-swap';
import { api, STILL } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { ArgumentsField } from '../common/arguments-field.tsx';
import { Button } from '../common/button.tsx';
import { ContestantName } from '../common/contestant-name.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Checkbox, Field, NumberInput, Select } from '../common/fields.tsx';
import { ErrorNotice, Notice } from '../common/notice.tsx';
import { PageBody, PageFooter, Section } from '../common/page.tsx';
import { PathDialog } from '../common/path-dialog.tsx';
import { HolderNotice } from '../llama-swap/holder-notice.tsx';
import { PickModelsDialog } from '../llama-swap/pick-models-dialog.tsx';
import { nameFromPath } from '../new-bakeoff/contestant-card.tsx';
import { Ceiling } from './ceiling.tsx';
import { LazyChart } from './lazy-chart.tsx';

export function ChooseStep({ next, isBusy }: { next: string; isBusy: boolean }): ReactNode {
  const [, navigate] = useLocation();
  const { params, update } = useAddress();
  const [isAdding, setAdding] = useState(false);
  const [isPicking, setPicking] = useState(false);
  const request = requestIn(params);
  const { paths } = request;
  const { data: scan } = useQuery(api.models.list.queryOptions(undefined, STILL));
  const { data: forecast, error } = useQuery(
    api.calibration.forecast.queryOptions(request, { ...STILL, staleTime: 0, placeholderData: keepPreviousData }),
  );
  const start = useMutation(api.calibration.start.mutationOptions({ onSuccess: () => navigate(next) }));
  const note = forecast && describeMemory(forecast.memory);
  const found = scan?.models.filter(({ problem }) => !problem).map(({ path }) => path) ?? [];
  const everyFound = { ...request, paths: found.slice(0, MOST_CALIBRATED) };
  const { data: outlook } = useQuery(
    api.calibration.forecast.queryOptions(everyFound, { ...STILL, placeholderData: keepPreviousData }),
  );
  const toggle = (path: string): void =>
    update({ model: paths.includes(path) ? paths.filter((each) => each !== path) : [...paths, path] });

  return (
    <>
      <PageBody>
        <div className="grid grid-cols-2 gap-6">
          <div className="space-y-5">
            <Section
              title="Models"
              hint={
                scan && found.length + paths.length === 0
                  ? 'None was found on this machine. Add a file, or a folder under Models.'
                  : 'Each ceiling here is predicted from metadata.'
              }
            >
              <div className="card max-h-72 divide-y overflow-auto empty:hidden">
                {[...new Set([...found, ...paths])].map((path) => {
                  const ticked = paths.includes(path) && forecast?.models[paths.indexOf(path)];
                  const predicted = ticked || outlook?.models.find((model) => model.path === path);
                  return (
                    <label
                      key={path}
                      title={path}
                      className="grid cursor-pointer grid-cols-[auto_1fr_auto] items-center gap-x-2.5 px-3 py-2 hover:bg-panel"
                    >
                      <input type="checkbox" checked={paths.includes(path)} onChange={() => toggle(path)} />
                      <span className="truncate font-medium">
                        {ticked ? <ContestantName name={ticked.name} among={forecast.models} /> : nameFromPath(path)}
                      </span>
                      {predicted && <Ceiling {...predicted} />}
                      {ticked && (
                        <span className="col-span-2 col-start-2 text-xs text-muted">
                          {describeSmallerCaches(ticked)}
                        </span>
                      )}
                    </label>
                  );
                })}
              </div>
              <div className="flex gap-2">
                <Button icon={FileBox} onClick={() => setAdding(true)}>
                  Add a GGUF file
                </Button>
                <Button icon={ArrowLeftRight} onClick={() => setPicking(true)}>
                  Add from llama-swap
                </Button>
              </div>
              <ErrorNotice error={error} />
            </Section>
            <Settings request={request} />
            {note && !isBusy && <Notice>{note}</Notice>}
          </div>
          {forecast && forecast.models.length > 0 ? (
            <LazyChart request={request} forecast={forecast} />
          ) : (
            <div className="card flex h-96">
              <EmptyState title="How much context fits?">
                Tick a model to see its memory grow with context. Measuring then loads it until it finds the ceiling.
              </EmptyState>
            </div>
          )}
        </div>
      </PageBody>
      <PageFooter
        notices={
          <>
            <HolderNotice />
            <ErrorNotice error={start.error} />
          </>
        }
      >
        <Button
          variant="primary"
          icon={Play}
          disabled={paths.length === 0 || isBusy || start.isPending}
          onClick={() => start.mutate(request)}
        >
          Measure
        </Button>
        <span className="text-muted">
          {isBusy && 'A calibration is under way.'}
          {!isBusy && paths.length === 0 && 'Pick a model to start.'}
          {!isBusy &&
            paths.length > 0 &&
            forecast &&
            `${plural(paths.length, 'model')}, each in ${formatMebibytes(forecast.budgetMiB)}`}
        </span>
      </PageFooter>
      {isPicking && (
        <PickModelsDialog
          onClose={() => setPicking(false)}
          onPick={(config, names) =>
            update({ model: [...new Set([...paths, ...names.map((name) => `${config}#${name}`)])] })
          }
        />
      )}
      {isAdding && (
        <PathDialog
          title="Add a GGUF file"
          action="Add"
          extensions={['.gguf']}
          onClose={() => setAdding(false)}
          onSubmit={(path) => {
            if (!paths.includes(path)) toggle(path);
            setAdding(false);
          }}
        />
      )}
    </>
  );
}

function Settings({ request }: { request: CalibrationRequest }): ReactNode {
  const { params, update } = useAddress();
  return (
    <Section
      title="Settings"
      hint={request.paths.some(parseEntryReference) && 'A llama-swap entry keeps its own cache type and arguments.'}
    >
      <div className="grid grid-cols-3 gap-3">
        <Field label="Cache type">
          <Select options={CACHE_TYPES} value={request.cacheType} onChange={(cache) => update({ cache })} />
        </Field>
        <Field label="Headroom, MiB" hint="Left free.">
          <NumberInput
            min={0}
            placeholder="1024"
            value={numberIn(params, 'headroom')}
            onChange={(headroom) => update({ headroom })}
          />
        </Field>
        <Field label="Memory limit, MiB" hint="Acts as a smaller card.">
          <NumberInput
            min={1}
            placeholder="None"
            value={numberIn(params, 'limit')}
            onChange={(limit) => update({ limit })}
          />
        </Field>
        <ArgumentsField args={request.args} onChange={(arg) => update({ arg })} />
        <Checkbox
          className="col-span-3"
          checked={request.skipFill}
          onChange={(isTicked) => update({ fill: isTicked ? 'skip' : undefined })}
        >
          Skip the full prompt: quicker, but the ceiling is load-only
        </Checkbox>
      </div>
    </Section>
  );
}

function numberIn(params: URLSearchParams, name: string): number | undefined {
  const value = Number(params.get(name) ?? NaN);
  return Number.isSafeInteger(value) && value >= 0 ? value : undefined;
}

function requestIn(params: URLSearchParams): CalibrationRequest {
  return calibrationRequestSchema.parse({
    paths: params.getAll('model'),
    args: params.getAll('arg'),
    cacheType: CACHE_TYPES.find((type) => type === params.get('cache')),
    headroomMiB: numberIn(params, 'headroom'),
    memoryLimitMiB: numberIn(params, 'limit') || null,
    skipFill: params.get('fill') === 'skip',
  });
}
