import { isDeepStrictEqual } from 'node:util';
import type { Bakeoff } from '#shared/bakeoff';
import { isCommitted } from '../../runner/identity.ts';
import { readBakeoff, saveSettings } from '../../store/bakeoffs.ts';
import { putNewestVerdictInForce } from '../../store/rescoring.ts';
import type { Store } from '../../store/store.ts';
import type { Row, Table } from '../../store/tables.ts';
import { disclose } from '../bundle/disclose.ts';
import type { ImportJob } from './import-job.ts';

const FIRST_SCORED = '(SELECT min(scored_at) FROM verdicts WHERE trial_id = trials.id)';
const SAME_PLACE = 'contestant_id = @contestant_id AND case_id = @case_id AND run = @run';

/**
 * What happens where two copies of a bakeoff meet. Rows are added, and a row that is here stays as it is, except that
 * a copy follows a newer bundle. A bakeoff that started here takes nothing that it could run.
 */
export class MergeRules {
  private readonly store: Store;
  private readonly before: (Bakeoff & { digest: string }) | null = null;
  private readonly isHome: boolean;
  private readonly isFollowing: boolean;
  private readonly incoming: Bakeoff;
  private readonly rescored = new Set<unknown>();

  constructor(
    private readonly job: ImportJob,
    private readonly draft: Store,
    private readonly id: string,
  ) {
    this.store = job.store;
    const [here, there] = [job.store, draft].map((store) =>
      store.sql<number | null>('SELECT copied_at FROM bakeoffs WHERE id = ?').pluck().get(id),
    );
    if (here !== undefined) {
      const bakeoff = readBakeoff(job.store, id);
      this.before = { ...bakeoff, digest: disclose(job.store, bakeoff).digest };
    }
    this.incoming = readBakeoff(draft, id);
    this.isHome = this.before?.trust === null;
    this.isFollowing = !this.isHome && (there ?? 0) > (here ?? 0);
  }

  /** The store's row for one of the draft's. */
  find({ name, key }: Table, row: Row): Row | undefined {
    if (name !== 'trials') return this.store.sql<Row>(`SELECT * FROM "${name}" WHERE ${matching(key)}`).get(row);
    const scoredAt = this.draft.sql(`SELECT ${FIRST_SCORED} FROM trials WHERE id = ?`).pluck().get(row.id);
    return this.store
      .sql<Row>(
        `SELECT * FROM trials WHERE ${SAME_PLACE} AND ${FIRST_SCORED} IS @scoredAt ORDER BY replaced != @replaced`,
      )
      .get({ ...row, scoredAt });
  }

  /** Brings a row that both have up to date, and says whether more may be added under it. */
  meet(table: Table, local: Row, row: Row): 'known' | 'closed' {
    const take = (columns: string[]): void => this.update(table, local, row, columns);
    const conflict = this.conflictOf(table, local, row);
    if (conflict) {
      this.job.notes.add(`${conflict}, so only its tags were taken.`);
      return 'closed';
    }
    if (table.name === 'trials') take(row.replaced === 1 ? ['replaced'] : []);
    else if (table.name === 'imports') take(['log']);
    else if (table.name === 'tags' || table.name === 'shared_texts') return 'known';
    else if (table.name === 'contestants' && row.identity === null && local.identity !== null) return 'known';
    else if (this.isFollowing) take(table.columns.filter((column) => column !== 'name' && column !== 'trust'));
    else if (table.name === 'contestants' && local.passed === 0 && local.failed === 0)
      take(['identity', 'configuration']);
    return 'known';
  }

  /** A row that is new here, as it may be stored. */
  admit({ name }: Table, row: Row, hasNewOwner: boolean): Row {
    if (name === 'verdicts' && !hasNewOwner) this.rescored.add(row.trial_id);
    if (name === 'trials' && !hasNewOwner && row.replaced === 0) return this.takePlace(row);
    if (!this.isHome || !(row.entry ?? row.definition_id) || !['contestants', 'suites'].includes(name)) return row;
    this.job.notes.add(
      `"${String(row.name)}" was added elsewhere, so it comes as results only and cannot be run here.`,
    );
    return { ...row, entry: null, definition_id: null, source: 'imported' };
  }

  finish(): void {
    const { store, id, before } = this;
    for (const trialId of this.rescored) putNewestVerdictInForce(store, Number(trialId));
    const after = readBakeoff(store, id);
    const { parts, digest } = disclose(store, after);
    if (parts.length === 0)
      saveSettings(store, id, { ...after.settings, runs: Math.max(after.settings.runs, this.incoming.settings.runs) });
    if (after.trust === null || digest === before?.digest) return;
    store.sql('UPDATE bakeoffs SET trust = ? WHERE id = ?').run(parts.length > 0 ? 'unconfirmed' : 'confirmed', id);
  }

  /** Results with different identities are never pooled. */
  private conflictOf({ name: table }: Table, local: Row, row: Row): string | null {
    const name = String(row.name);
    if (table === 'suites' && local.hash !== row.hash && local.definition_id !== null) {
      if (!this.isFollowing) return `The suite "${name}" is another version in the bundle`;
      this.job.notes.add(`The suite "${name}" is now the bundle's version. If you rescored it here, rescore again.`);
    }
    if (table !== 'contestants' || local.identity === row.identity) return null;
    const areBothMeasured = [this.before, this.incoming].every((bakeoff) =>
      bakeoff?.contestants.some((each) => each.name === name && isCommitted(each)),
    );
    return areBothMeasured ? `"${name}" has another identity in the bundle` : null;
  }

  /** Both copies may have run one trial. The one here stays unless it is unmeasured, and the other is kept as replaced. */
  private takePlace(row: Row): Row {
    const live = `${SAME_PLACE} AND replaced = 0`;
    const outcome = this.store.sql<string>(`SELECT outcome FROM trials WHERE ${live}`).pluck().get(row);
    if (outcome === undefined) return row;
    if (outcome === 'unmeasured' && row.outcome !== 'unmeasured') {
      this.store.sql(`UPDATE trials SET replaced = 1 WHERE ${live}`).run(row);
      return row;
    }
    this.job.notes.add(
      'Some trials were run in both copies. The ones here count, and the others are kept as replaced.',
    );
    return { ...row, replaced: 1 };
  }

  private update({ name, serial, key }: Table, local: Row, row: Row, columns: string[]): void {
    for (const column of columns) {
      if (column === serial || isDeepStrictEqual(local[column], row[column])) continue;
      this.store
        .sql(`UPDATE "${name}" SET "${column}" = @newValue WHERE ${matching(serial ? [serial] : key)}`)
        .run({ ...local, newValue: row[column] });
    }
  }
}

function matching(columns: string[]): string {
  return columns.map((column) => `"${column}" IS @${column}`).join(' AND ');
}
