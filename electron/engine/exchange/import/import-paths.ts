import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '#shared/collections';
import type { ImportReport } from '#shared/imports';
import { listBriefly } from '#shared/statistics/wording';
import { InputError } from '../../errors.ts';
import { readBakeoff } from '../../store/bakeoffs.ts';
import type { Store } from '../../store/store.ts';
import { catchUp } from '../../triage/refresh.ts';
import { readBundles } from '../bundle/read-bundle.ts';
import { importInspectLogs } from '../inspect/import-logs.ts';
import { isInspectLog, openingOf } from '../inspect/read-log.ts';
import { isHarborJob, readHarborJobs } from './harbor-jobs.ts';
import { ImportJob, type ImportSettings } from './import-job.ts';
import { mergeDrafts } from './merge-drafts.ts';
import { readResultsCsv } from './results-csv.ts';

const MOST_FILES = 50_000;

interface Format {
  /** Is offered each file and folder. A folder that no format takes is searched. */
  accepts: (path: string, isFolder: boolean) => boolean;
  /** Gets all of its paths together, and stores what it reads in `job.newDraft()`. */
  read: (paths: string[], job: ImportJob) => void | Promise<void>;
}

const INSPECT: Format = { accepts: (path, isFolder) => !isFolder && isInspectLog(path), read: importInspectLogs };

/** The first that accepts a path reads it. */
const FORMATS: Format[] = [
  { accepts: isHarborJob, read: readHarborJobs },
  INSPECT,
  {
    accepts: (path, isFolder) =>
      !isFolder && (/\.bakeoff$/i.test(path) || openingOf(path).includes('\x1f\x8b\x08', 0, 'latin1')),
    read: readBundles,
  },
];

/** CSV goes by many extensions, so it takes any other file that is named, and none that is only found in a folder. */
const CSV: Format = { accepts: () => true, read: readResultsCsv };

/** All or nothing: one transaction at the end stores everything. */
export async function importPaths(
  store: Store,
  paths: readonly string[],
  settings: ImportSettings = {},
): Promise<ImportReport> {
  const job = new ImportJob(store, settings);
  try {
    const found = paths.flatMap((path) => findFiles(path, job));
    for (const [format, own] of groupBy(found, (each) => each.format))
      await format.read(
        own.map(({ path }) => path),
        job,
      );
    const gains = mergeDrafts(job);
    const ids = [...new Set([...job.known, ...gains.keys()])];
    for (const id of ids) await catchUp(store, id);
    const bakeoffs = ids.map((id) => ({ id, name: readBakeoff(store, id).name, trials: 0, tags: 0, ...gains.get(id) }));
    return { bakeoffs, notes: [...job.notes] };
  } finally {
    for (const draft of job.drafts) draft.close();
  }
}

function findFiles(given: string, job: ImportJob): { path: string; format: Format }[] {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`There is no file or folder ${given}.`);
  const found: { path: string; format: Format }[] = [];
  const others: string[] = [];
  const queue = [{ path: given, isFolder: stats.isDirectory(), name: '' }];
  for (const { path, isFolder, name } of queue) {
    const format = FORMATS.find(({ accepts }) => accepts(path, isFolder));
    if (format) found.push({ path, format });
    else if (!isFolder && path === given) found.push({ path, format: /\.json$/i.test(path) ? INSPECT : CSV });
    else if (!isFolder) others.push(name);
    else {
      for (const entry of readdirSync(path, { withFileTypes: true })) {
        if (entry.name.startsWith('.')) continue;
        queue.push({ path: join(path, entry.name), isFolder: entry.isDirectory(), name: entry.name });
      }
    }
    if (queue.length > MOST_FILES)
      throw new InputError(`${given} holds over ${MOST_FILES} files. Name a smaller folder.`);
  }
  if (found.length === 0) throw new InputError(`${given} holds no logs or bundles. To import a CSV file, name it.`);
  if (others.length > 0) job.notes.add(`Left out, as neither logs nor bundles: ${listBriefly(others)}.`);
  return found;
}
