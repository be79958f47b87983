/**
 * SQLite takes a second to hand over a million rows, so each full block of trial ids is also stored as arrays.
 * A trigger drops a block when one of its trials changes, and what is not packed is read from the rows.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cause, Outcome } from '#shared/causes';
import { groupBy } from '#shared/collections';
import { kpiParts } from '#shared/kpis';
import { type CostMeasure, costMeasures } from '#shared/results/results';
import type { Store } from './store.ts';

/** The triggers have this number too. */
export const BLOCK_SIZE = 4096;
/** SQL to follow a trial's id. */
export const IN_BLOCK = `BETWEEN @block * ${BLOCK_SIZE} AND (@block + 1) * ${BLOCK_SIZE} - 1`;

const COSTS: Record<CostMeasure, string> = {
  steps: 'steps',
  promptTokens: 'prompt_tokens',
  outputTokens: 'output_tokens',
  firstTokenMs: 'first_token_ms',
  turnMs: 'total_ms / steps',
  trialMs: 'total_ms',
  tokensPerSecond: '1000 * output_tokens / decode_ms',
  concurrency: 'concurrency',
};

const KPI_COUNTS = ['calls', 'wasted', 'redundant', 'recoveries', 'isHardStop', 'cpuMs'] as const;
const KPI_FIELDS = ['score', 'difficulty', ...kpiParts, ...KPI_COUNTS] as const;
const OTHER_KPIS = {
  trials: 'count(*)',
  falseDone: "total(cause = 'false-done')",
  steps: 'total(steps)',
  outputTokens: 'total(output_tokens)',
  totalMs: 'total(total_ms)',
  peakMemoryMiB: "ifnull(max(kpis ->> 'peakMemoryMiB'), 0)",
};
export type KpiMeasure = (typeof KPI_FIELDS)[number] | keyof typeof OTHER_KPIS;
export const kpiMeasures = [...KPI_FIELDS, ...Object.keys(OTHER_KPIS)] as KpiMeasure[];

/** The sets of figures that a piece can come with, as SQL. Under `kpis`, one entry sums a case's agent trials. */
const MEASURES = {
  none: { columns: [], clauses: '' },
  costs: { columns: costMeasures.map((each) => COSTS[each]), clauses: '' },
  kpis: {
    columns: [...KPI_FIELDS.map((field) => `total(kpis ->> '${field}')`), ...Object.values(OTHER_KPIS)],
    clauses: 'AND kpis IS NOT NULL GROUP BY contestant_id, case_id',
  },
};
type MeasureSet = keyof typeof MEASURES;

/** Stored with each block, so that one packed from other columns counts as missing. */
const LAYOUT = JSON.stringify(MEASURES);

type Row = [contestantId: number, caseId: number, run: number, Outcome, Cause | null, ...measures: (number | null)[]];
type Judgement = [Outcome, Cause | null];

/** One contestant's trials in one block. */
interface Piece {
  contestantId: number;
  caseIds: Uint32Array;
  runs: Uint32Array;
  /** Indexes into `judgements`. */
  judged: Uint32Array;
  judgements: Judgement[];
  /** The values of each measure in turn. NaN is "not reported", or an unmeasured trial. */
  measures: Float64Array;
}

const OF_CONTESTANTS = 'contestant_id IN (SELECT value FROM json_each(@ids))';

/** Call inside `store.read`. Measures are most of the bytes, so only one set is read. */
export function* readPieces(
  store: Store,
  contestantIds: readonly number[],
  set: MeasureSet = 'none',
): Generator<Piece> {
  const values = { ids: JSON.stringify(contestantIds), layout: LAYOUT, set: set === 'none' ? 'costs' : set };
  const packed = store.sql<[number, string, Buffer, Buffer]>(
    `SELECT contestant_id, judgements, places, ${set === 'none' ? 'zeroblob(0)' : 'measures'}
     FROM packed_trials CROSS JOIN packed_blocks USING (block)
     WHERE ${OF_CONTESTANTS} AND measure_set = @set AND layout = @layout`,
  );
  for (const [contestantId, judgements, places, measures] of packed.raw().iterate(values)) {
    yield {
      contestantId,
      ...thirdsOf(new Uint32Array(places.buffer, places.byteOffset, places.length / 4)),
      judgements: JSON.parse(judgements) as Judgement[],
      measures: new Float64Array(measures.buffer, measures.byteOffset, measures.length / 8),
    };
  }
  const rows = store.sql<Row>(rowsOf(set, OF_CONTESTANTS)).raw();
  for (const block of unpackedBlocks(store, 'all')) yield* piecesOf(rows.all({ ...values, block }), set);
}

/** The blocks in which these contestants may have trials. */
export function blocksHolding(store: Store, contestantIds: readonly number[]): Set<number> {
  const packed = store.sql<number>(`SELECT block FROM packed_trials WHERE ${OF_CONTESTANTS} ORDER BY block`).pluck();
  return new Set([...packed.all({ ids: JSON.stringify(contestantIds) }), ...unpackedBlocks(store, 'all')]);
}

/** The last block is not `full` until the one after it has begun. */
function unpackedBlocks(store: Store, which: 'all' | 'full'): number[] {
  const last = store.sql<number | null>(`SELECT max(id) / ${BLOCK_SIZE} FROM trials`).pluck().get() ?? 0;
  const packed = new Set(store.sql<number>('SELECT block FROM packed_blocks WHERE layout = ?').pluck().all(LAYOUT));
  const blocks = Array.from({ length: which === 'all' ? last + 1 : last }, (_unused, block) => block);
  return blocks.filter((block) => !packed.has(block));
}

/** Packs the blocks that changes have dropped, one to a turn of the event loop. */
export async function packMissing(store: Store): Promise<void> {
  for (const block of unpackedBlocks(store, 'full')) {
    store.write(() => packBlock(store, block));
    await nextTurn();
  }
}

/** Call inside `store.write`, for a full block. */
export function packBlock(store: Store, block: number): void {
  store.sql('DELETE FROM packed_blocks WHERE block = ?').run(block);
  store.sql('INSERT INTO packed_blocks VALUES (?, ?)').run(block, LAYOUT);
  const insert = store.sql('INSERT INTO packed_trials VALUES (?, ?, ?, ?, ?, ?)');
  for (const set of ['costs', 'kpis'] as const) {
    const rows = store.sql<Row>(rowsOf(set)).raw().all({ block });
    for (const { contestantId, judgements, caseIds, measures } of piecesOf(rows, set)) {
      const arrays = [caseIds, measures].map(({ buffer }) => Buffer.from(buffer));
      insert.run(contestantId, set, block, JSON.stringify(judgements), arrays);
    }
  }
}

function rowsOf(set: MeasureSet, condition = 'TRUE'): string {
  const { columns, clauses } = MEASURES[set];
  return `SELECT ${['contestant_id, case_id, run, outcome, cause', ...columns].join(', ')}
    FROM trials NOT INDEXED WHERE id ${IN_BLOCK} AND replaced = 0 AND ${condition} ${clauses}`;
}

function thirdsOf(places: Uint32Array): Pick<Piece, 'caseIds' | 'runs' | 'judged'> {
  const third = (index: number): Uint32Array =>
    places.subarray((index * places.length) / 3, ((index + 1) * places.length) / 3);
  return { caseIds: third(0), runs: third(1), judged: third(2) };
}

function piecesOf(rows: readonly Row[], set: MeasureSet): Piece[] {
  return Array.from(
    groupBy(rows, ([contestantId]) => contestantId),
    ([contestantId, own]) => {
      const { caseIds, runs, judged } = thirdsOf(new Uint32Array(3 * own.length));
      const measures = new Float64Array(MEASURES[set].columns.length * own.length).fill(NaN);
      const judgements: Judgement[] = [];
      own.forEach(([, caseId, run, outcome, cause, ...values], trial) => {
        const known = judgements.findIndex((each) => each[0] === outcome && each[1] === cause);
        caseIds[trial] = caseId;
        runs[trial] = run;
        judged[trial] = known >= 0 ? known : judgements.push([outcome, cause]) - 1;
        if (outcome !== 'unmeasured')
          values.forEach((value, measure) => (measures[measure * own.length + trial] = value ?? NaN));
      });
      return { contestantId, caseIds, runs, judged, judgements, measures };
    },
  );
}
