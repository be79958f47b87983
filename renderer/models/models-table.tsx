import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import { formatCount, formatMebibytes } from '#shared/format';
import type { ListedModel } from '#shared/model';
import { useAddress, withParams } from '../common/addresses.ts';
import { Badge } from '../common/badge.tsx';
import { LinkButton } from '../common/button.tsx';
import { Facts } from '../common/facts.tsx';
import { Notice } from '../common/notice.tsx';
import { ModelStatus, StatusBadge } from '../qualify/model-status.tsx';

export function ModelsTable({ models }: { models: ListedModel[] }): ReactNode {
  const { params, hrefWith } = useAddress();
  if (models.length === 0) return <p className="text-muted">No model matches.</p>;
  return (
    <div className="card">
      <table aria-label="Models" className="data-table table-fixed">
        <thead>
          <tr>
            <th>Model</th>
            <th className="w-22">Quant</th>
            <th className="w-22 text-right">Size</th>
            <th className="w-24 text-right">Trained to</th>
            <th className="w-24 text-right">Cache/token</th>
            <th className="w-14">Tools</th>
            <th className="w-28 text-right" title="Predicted for an f16 cache, with the card to itself">
              Should fit
            </th>
          </tr>
        </thead>
        <tbody>
          {models.map((model) => {
            const isOpen = params.has('open') && [model.path, model.sha256].includes(params.get('open'));
            return (
              <Fragment key={model.path}>
                <Row model={model} isOpen={isOpen} href={hrefWith({ open: isOpen ? undefined : model.path })} />
                {isOpen && (
                  <tr className="bg-panel">
                    <td colSpan={7}>
                      <Details model={model} />
                    </td>
                  </tr>
                )}
              </Fragment>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Row({ model, isOpen, href }: { model: ListedModel; isOpen: boolean; href: string }): ReactNode {
  const { name, architecture, cache, licence, trainedContext, toolSupport, problem, fit } = model;
  const isRead = model.layers > 0;
  return (
    <tr className="relative hover:bg-panel">
      <td>
        <Link
          replace
          href={href}
          aria-expanded={isOpen}
          className="block truncate font-medium after:absolute after:inset-0"
        >
          {name} <StatusBadge model={model.sha256} />
        </Link>
        <div className="truncate text-xs text-muted">
          {[architecture, isRead && cache.kind, licence].filter(Boolean).join(' · ')}
        </div>
      </td>
      <td>{model.quantisation}</td>
      <td className="text-right">{formatMebibytes(model.bytes / 2 ** 20)}</td>
      <td className="text-right">{trainedContext && formatCount(trainedContext)}</td>
      <td className="text-right">{isRead && `${(model.cacheBytesPerToken / 1024).toFixed(1)} KiB`}</td>
      <td>{toolSupport === null ? '' : toolSupport ? 'Yes' : 'No'}</td>
      <td className="text-right">
        {fit?.fits ? `to ${formatCount(fit.context)}` : <Badge tone="warning">{problem?.kind ?? 'too large'}</Badge>}
      </td>
    </tr>
  );
}

function Details({ model: { path, parts, sha256, source, problem } }: { model: ListedModel }): ReactNode {
  if (problem) return <Notice tone="problem">{problem.message}</Notice>;
  return (
    <div className="space-y-3 py-1">
      <Facts
        facts={[
          [parts.length > 1 ? 'Files' : 'File', parts.join('\n')],
          ['SHA-256', sha256 ?? 'Being computed…'],
          ['Source', source && `${source.repository} at ${source.revision.slice(0, 8)}`],
        ]}
      />
      <div className="flex gap-2">
        <LinkButton href={withParams('/models/calibrate', { model: path })}>Calibrate this model</LinkButton>
        <LinkButton href={withParams('/new', { model: path })}>Enter it in a new bakeoff</LinkButton>
        <LinkButton href={withParams('/qualify', { model: path })}>Qualify this model</LinkButton>
      </div>
      {sha256 && <ModelStatus model={sha256} />}
    </div>
  );
}
