import type { Outcome } from '../causes.ts';
import type { TrialFilter } from '../trial.ts';

/** Text that opens the trials behind it, wherever they can be opened. */
export interface Cell {
  text: string;
  filter?: TrialFilter;
  /** Whose trials `filter` selects, where that is not the bakeoff on show. */
  bakeoff?: string;
  /** A contestant's colour. */
  colour?: string;
}

const TONES: Record<string, Outcome> = { '✓ ': 'pass', '✗ ': 'fail', '… ': 'unmeasured' };

/** What the mark that starts a cell's text stands for, where it has one. */
export function toneOf({ text }: Cell): Outcome | undefined {
  return TONES[text.slice(0, 2)];
}

export interface Table {
  kind: 'table';
  header: string[];
  /** How many leading columns hold words. The rest hold numbers, and align right. */
  labels: number;
  rows: Cell[][];
  /** A page shows it only when asked. */
  isDetail?: boolean;
}

/** One contestant's line in a chart. */
export interface Row extends Cell {
  colour: string;
}

/** A thing drawn. `text` says all of it in words, for a tooltip or a screen reader. */
export interface Mark extends Cell {
  value: number;
}

export interface Span {
  low: number;
  high: number;
}

export type Plot =
  | {
      /** A value and its interval on each row, with columns of figures beside them. */
      type: 'intervals';
      /** Every value is a fraction. This says how the axis writes it. */
      scale: 'score' | 'difference' | 'kpi';
      header: string[];
      rows: (Row & { rank?: string; mark: (Mark & Span) | null; figures: Cell[] })[];
    }
  | { type: 'runs'; rows: (Row & { marks: (Mark & { run: number })[]; figure: string })[] }
  | { type: 'heat'; columns: Cell[]; rows: (Row & { cells: ((Mark & { spread: string[] }) | null)[] })[] }
  | { type: 'speed'; points: (Row & { mark: Mark & Span; ms: number })[] }
  | { type: 'grid'; columns: Row[]; rows: (Cell & { cells: (Cell & { outcomes: Outcome[] })[] })[] }
  /** Each row has a part for each of the series. */
  | { type: 'stacks'; series: Row[]; rows: (Row & { parts: Mark[] })[] };

export interface Chart {
  kind: 'chart';
  title: string;
  caption: string;
  plot: Plot;
  /** A page shows it only when asked. */
  isDetail?: boolean;
}

/** A piece of a report, apart from how it is rendered. Formats that cannot draw leave charts out. */
export type Block =
  | { kind: 'lead' | 'paragraph' | 'note'; text: string }
  | { kind: 'list'; items: string[] }
  | { kind: 'facts'; title: string; facts: [label: string, value: string][] }
  | Table
  | Chart;

export interface Report {
  title: string;
  subtitle: string;
  sections: { title: string; blocks: Block[] }[];
}
