import { join } from 'node:path';
import { listBakeoffs } from '#engine/store/bakeoffs';
import { listContestants } from '#engine/store/contestants';
import { appendLog } from '#engine/store/logs';
import { openStore, type Store } from '#engine/store/store';
import { saveTags } from '#engine/store/tags';
import { findTrials } from '#engine/store/trial-queries';
import { catchUp } from '#engine/triage/refresh';
import type { Tag } from '#shared/triage';
import { inFreshFolder } from '../peers/measure.ts';
import { generateBakeoff } from '../support/large-bakeoff.ts';

/** The bakeoffs of one size share a database. */
const SHAPES = {
  broad: () => ({ contestants: 10, runs: 4, traces: true }),
  deep: (trials: number) => ({ contestants: 20, runs: Math.ceil(trials / 1000), kpis: true }),
  pair: () => ({ contestants: 2, runs: 5 }),
};

export interface Subject {
  home: string;
  shape: string;
  trials: number;
  id: string;
  /** Two contestants, as `ID:NAME`. */
  a: string;
  b: string;
  /** The id of a failed trial. */
  failure: number;
}

export function withSubjects(work: (subjects: Subject[]) => Promise<void>) {
  const kept = process.env.BENCH_DATA;
  const inFolder = async (folder: string) => work(await subjectsIn(folder));
  return kept ? inFolder(kept) : inFreshFolder(inFolder);
}

/** Tags one failure in twenty, some with a note, and gives the first contestant a log of a line a trial. */
function addTagsAndLog(store: Store, id: string, trials: number) {
  const tags = new Map<number, Tag>();
  for (const { id: trial } of findTrials(store, id, { outcome: ['fail'] })) {
    if (trial % 20 === 0)
      tags.set(trial, { owner: trial % 400 ? 'model' : 'harness', kind: null, note: trial % 100 ? null : 'A note.' });
  }
  saveTags(store, tags);
  const contestant = listContestants(store, id)[0]!.id;
  store.write(() => {
    for (let first = 0; first < trials; first += 100) {
      const lines = Array.from({ length: 100 }, (_, index) => ({
        at: first + index,
        text: `task ${first + index} done`,
      }));
      appendLog(store, contestant, lines);
    }
  });
  return id;
}

async function subjectsIn(folder: string) {
  const subjects: Subject[] = [];
  const shapes = Object.entries(SHAPES).filter(([shape]) => process.env.BENCH_SHAPES?.includes(shape) ?? true);
  for (const trials of (process.env.BENCH_TRIALS ?? '1000,100000,1000000').split(',').map(Number)) {
    const home = join(folder, String(trials));
    const store = openStore(home);
    for (const [shape, sizeOf] of shapes) {
      const id =
        listBakeoffs(store).find(({ name }) => name === shape)?.id ??
        addTagsAndLog(store, generateBakeoff(store, { name: shape, trials, ...sizeOf(trials) }), trials);
      // As the end of a run does.
      await catchUp(store, id);
      const [failure] = findTrials(store, id, { outcome: ['fail'] });
      subjects.push({ home, shape, trials, id, a: `${id}:made-up-1`, b: `${id}:made-up-2`, failure: failure!.id });
    }
    store.close();
  }
  return subjects;
}
