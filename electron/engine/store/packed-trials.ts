/**
 * SQLite takes a second to hand over a million rows, so each full block of trial ids is also stored as arrays.
 * A trigger drops a block when one of its trials changes, and what is not packed is read from the rows.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cause, Outcome } from '#shared/causes';
import { groupBy } from '#shared/collections';
import { type CostMeasure, costMeasures } from '#shared/results/results';
import type { Store } from './store.ts';

/** The triggers have this number too. */
export const BLOCK_SIZE = 4096;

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

/** Stored with each block, so that one packed from other columns counts as missing. */
const LAYOUT = `contestant_id, case_id, run, outcome, cause, ${costMeasures.map((each) => COSTS[each]).join(', ')}`;
const ROWS = `SELECT ${LAYOUT} FROM trials NOT INDEXED
  WHERE id >= @block * ${BLOCK_SIZE} AND id < (@block + 1) * ${BLOCK_SIZE} AND replaced = 0`;

type Row = [contestantId: number, caseId: number, run: number, Outcome, Cause | null, ...costs: (number | null)[]];
type Judgement = [Outcome, Cause | null];

/** One contestant's trials in one block. */
interface Piece {
  contestantId: number;
  caseIds: Uint32Array;
  runs: Uint32Array;
  /** Indexes into `judgements`. */
  judged: Uint32Array;
  judgements: Judgement[];
  /** The values of each of `costMeasures` in turn. NaN is "not reported", or an unmeasured trial. */
  costs: Float64Array;
}

/** Call inside `store.read`. The costs are most of the bytes, and are empty unless asked for. */
export function* readPieces(store: Store, contestantIds: readonly number[], withCosts = false): Generator<Piece> {
  const values = { ids: JSON.stringify(contestantIds), layout: LAYOUT };
  const wanted = 'contestant_id IN (SELECT value FROM json_each(@ids))';
  const packed = store.sql<[number, string, Buffer, Buffer]>(
    `SELECT contestant_id, judgements, places, ${withCosts ? 'costs' : 'zeroblob(0)'}
     FROM packed_trials CROSS JOIN packed_blocks USING (block) WHERE ${wanted} AND layout = @layout`,
  );
  for (const [contestantId, judgements, places, costs] of packed.raw().iterate(values)) {
    yield {
      contestantId,
      ...thirdsOf(new Uint32Array(places.buffer, places.byteOffset, places.length / 4)),
      judgements: JSON.parse(judgements) as Judgement[],
      costs: new Float64Array(costs.buffer, costs.byteOffset, costs.length / 8),
    };
  }
  const rows = store.sql<Row>(`${ROWS} AND ${wanted}`).raw();
  for (const block of unpackedBlocks(store, 'all')) yield* piecesOf(rows.all({ ...values, block }));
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
  const insert = store.sql('INSERT INTO packed_trials VALUES (?, ?, ?, ?, ?)');
  for (const { contestantId, judgements, caseIds, costs } of piecesOf(store.sql<Row>(ROWS).raw().all({ block })))
    insert.run(contestantId, block, JSON.stringify(judgements), Buffer.from(caseIds.buffer), Buffer.from(costs.buffer));
}

function thirdsOf(places: Uint32Array): Pick<Piece, 'caseIds' | 'runs' | 'judged'> {
  const third = (index: number): Uint32Array =>
    places.subarray((index * places.length) / 3, ((index + 1) * places.length) / 3);
  return { caseIds: third(0), runs: third(1), judged: third(2) };
}

function piecesOf(rows: readonly Row[]): Piece[] {
  return Array.from(
    groupBy(rows, ([contestantId]) => contestantId),
    ([contestantId, own]) => {
      const { caseIds, runs, judged } = thirdsOf(new Uint32Array(3 * own.length));
      const costs = new Float64Array(costMeasures.length * own.length).fill(NaN);
      const judgements: Judgement[] = [];
      own.forEach(([, caseId, run, outcome, cause, ...values], trial) => {
        const known = judgements.findIndex((each) => each[0] === outcome && each[1] === cause);
        caseIds[trial] = caseId;
        runs[trial] = run;
        judged[trial] = known >= 0 ? known : judgements.push([outcome, cause]) - 1;
        if (outcome !== 'unmeasured')
          values.forEach((value, measure) => (costs[measure * own.length + trial] = value ?? NaN));
      });
      return { contestantId, caseIds, runs, judged, judgements, costs };
    },
  );
}
