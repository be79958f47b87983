import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useCallback, useLayoutEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import type { Bakeoff } from '#shared/bakeoff';
import type { Cell, Chart } from '#shared/results/blocks';
import { simulationNote, wordingNote } from '#shared/results/rows';
import { trialsHref } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { Section } from '../common/page.tsx';
import { TrialLinks } from './parts.tsx';
import { PlotView } from './plot-view.tsx';
import { saveImage } from './save-image.ts';

interface Props {
  bakeoff: Pick<Bakeoff, 'id' | 'name' | 'contestants' | 'suites'>;
  /** Controls beside the title. */
  actions?: ReactNode;
}

/** A chart described as data, as reports take it too. Null draws nothing. */
export function ChartSection({ chart, ...props }: Props & { chart: Chart | null }): ReactNode {
  return (
    chart && (
      <ChartFrame title={chart.title} caption={chart.caption} {...props}>
        {(width) => <PlotView plot={chart.plot} width={width} />}
      </ChartFrame>
    )
  );
}

/** A titled section around any SVG. It gives the width, saves the image, and makes `Opens` link to trials. */
function ChartFrame({
  bakeoff,
  title,
  caption,
  actions,
  children,
}: Props & { title: string; caption: string; children: (width: number) => ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(box.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (box.current) observer.observe(box.current);
    measure();
    return () => observer.disconnect();
  }, []);

  const { id } = bakeoff;
  const link = useCallback(
    (cell: Cell, shapes: ReactNode) => (
      <Link
        href={trialsHref(cell.bakeoff ?? id, cell.filter ?? {})}
        aria-label={cell.text}
        className="hover:opacity-70"
      >
        {shapes}
      </Link>
    ),
    [id],
  );
  const save = useMutation({
    async mutationFn(format: 'svg' | 'png') {
      const svg = box.current?.querySelector('svg');
      const notes = [caption, simulationNote(bakeoff) ?? [], wordingNote(bakeoff) ?? []].flat();
      if (svg) await saveImage(svg, `${bakeoff.name}: ${title}`, notes, format);
    },
  });
  const buttons = (['svg', 'png'] as const).map((format) => (
    <Button
      key={format}
      variant="quiet"
      className="text-xs"
      aria-label={`Save as ${format.toUpperCase()}`}
      onClick={() => save.mutate(format)}
    >
      {format.toUpperCase()}
    </Button>
  ));

  return (
    <Section
      title={title}
      hint={caption}
      actions={
        <div className="flex items-center gap-1">
          {actions}
          {buttons}
        </div>
      }
    >
      <div className="card px-4 py-3">
        <div ref={box} className="overflow-x-auto overflow-y-hidden">
          <TrialLinks value={link}>{width > 0 && children(width)}</TrialLinks>
        </div>
      </div>
      <ErrorNotice error={save.error} />
    </Section>
  );
}
