import { fingerprint } from '../hash.ts';
import type { Store } from './store.ts';

/** A suite known only by the names of its cases, which are entered as they are met. */
export class BareSuite {
  private readonly id: number | bigint;
  private readonly caseIds = new Map<string, number>();

  constructor(
    private readonly store: Store,
    bakeoffId: string,
    domain: string,
  ) {
    this.id = store
      .sql("INSERT INTO suites (bakeoff_id, name, domain, hash, source) VALUES (?, ?, ?, '', 'imported')")
      .run(bakeoffId, domain, domain).lastInsertRowid;
  }

  caseId(name: string, group: string | null): number {
    const enter = this.store.sql('INSERT INTO cases (suite_id, name, group_name) VALUES (?, ?, ?)');
    const id = this.caseIds.get(name) ?? Number(enter.run(this.id, name, group).lastInsertRowid);
    this.caseIds.set(name, id);
    return id;
  }

  /** Gives it the hash of the cases that it has. */
  finish(): void {
    const hash = fingerprint([...this.caseIds.keys()].sort());
    this.store.sql('UPDATE suites SET hash = ? WHERE id = ?').run(hash, this.id);
  }
}
