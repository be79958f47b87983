import clsx from 'clsx';
import { createElement, Fragment, type ReactNode } from 'react';
import { type Block, type Chart, type Report, type Table, toneOf } from '#shared/results/blocks';
import styles from './report.css?raw';

export const CHART_WIDTH = 920;

interface Drawn {
  svgOf: (chart: Chart) => SVGSVGElement;
}

/** A whole document, which runs no script and loads nothing. */
export function ReportPage({ report: { title, subtitle, sections }, svgOf }: Drawn & { report: Report }): ReactNode {
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta httpEquiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>{title}</title>
        <style>{styles}</style>
      </head>
      <body>
        <header>
          <h1>{title}</h1>
          <p>{subtitle}</p>
        </header>
        {sections.map(({ title: heading, blocks }, place) => (
          <section key={place} aria-label={heading}>
            {place > 0 && <h2>{heading}</h2>}
            {blocks.map((block, index) => (
              <BlockView key={index} block={block} svgOf={svgOf} isAfterChart={blocks[index - 1]?.kind === 'chart'} />
            ))}
          </section>
        ))}
        <footer>Made with Bakeoff.</footer>
      </body>
    </html>
  );
}

const MOST_OPEN_ROWS = 15;
/** Longer text may wrap. */
const LONG_TEXT = 32;

function BlockView({ block, svgOf, isAfterChart }: Drawn & { block: Block; isAfterChart: boolean }): ReactNode {
  if (block.kind === 'list') {
    return (
      <ul>
        {block.items.map((item, index) => (
          <li key={index}>{item}</li>
        ))}
      </ul>
    );
  }
  if (block.kind === 'facts') {
    return (
      <>
        <h3>{block.title}</h3>
        <dl>
          {block.facts.map(([label, value], index) => (
            <Fragment key={index}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
        </dl>
      </>
    );
  }
  if (block.kind === 'table') {
    const summary = isAfterChart ? 'The figures' : `All ${block.rows.length} rows`;
    return (
      <Folded summary={(block.isDetail || block.rows.length > MOST_OPEN_ROWS) && summary}>
        <TableBlock table={block} />
      </Folded>
    );
  }
  if (block.kind !== 'chart') return <p className={block.kind}>{block.text}</p>;
  return (
    <Folded summary={block.isDetail && block.title}>
      <Figure chart={block} svg={svgOf(block)} />
    </Folded>
  );
}

function Folded({ summary, children }: { summary: string | false | undefined; children: ReactNode }): ReactNode {
  if (!summary) return children;
  return (
    <details>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

function Figure({ chart, svg }: { chart: Chart; svg: SVGSVGElement }): ReactNode {
  const [width, height] = ['width', 'height'].map((side) => Number(svg.getAttribute(side)));
  return (
    <figure>
      <div className="scrolls">
        <svg viewBox={`0 0 ${width} ${height}`} width={width} height={height} aria-label={chart.title}>
          {[...svg.childNodes].map(copyOf)}
        </svg>
      </div>
      <figcaption>
        <strong>{chart.title}.</strong> {chart.caption}
      </figcaption>
    </figure>
  );
}

/** Drawn nodes as elements again, so that React escapes every text of the page. Empty groups are dropped. */
function copyOf(node: ChildNode, key: number): ReactNode {
  if (!(node instanceof SVGElement)) return node.textContent;
  const tag = node.localName;
  if (tag === 'title') return node.textContent && <title key={key}>{node.textContent}</title>;
  const children = [...node.childNodes].map(copyOf).filter(Boolean);
  if (tag === 'defs' || (tag === 'g' && children.length === 0)) return null;
  const kept = [...node.attributes].filter(
    ({ name }) => !['class', 'style', 'id', 'tabindex'].includes(name.toLowerCase()),
  );
  return createElement(tag, { key, ...Object.fromEntries(kept.map(({ name, value }) => [name, value])) }, ...children);
}

function TableBlock({ table: { header, labels, rows } }: { table: Table }): ReactNode {
  const kindOf = (column: number): string | undefined => (column < labels ? 'words' : undefined);
  return (
    <div className="scrolls">
      <table>
        <thead>
          <tr>
            {header.map((label, column) => (
              <th key={column} className={kindOf(column)}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map(({ text, colour }, column) => (
                <td
                  key={column}
                  className={clsx(kindOf(column), text.length > LONG_TEXT && 'long', toneOf({ text })) || undefined}
                >
                  {colour && <i style={{ background: colour }} />}
                  {text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
