import type { ImportOptions, ImportProgress } from '#shared/imports';
import { Draft } from '../../store/draft.ts';
import type { Store } from '../../store/store.ts';

const PROGRESS_EVERY_MS = 200;

export interface ImportSettings extends ImportOptions {
  onProgress?: (progress: ImportProgress) => void;
  /** An empty answer takes the default. */
  ask?: (question: string) => Promise<string>;
  /** A folder of uploads, whose own path says nothing about them. */
  uploadFolder?: string;
}

/** What a format's reader works with. It reads `store` and writes only to drafts, which are merged once all is read. */
export class ImportJob {
  readonly drafts: Draft[] = [];
  readonly notes = new Set<string>();
  /** Bakeoffs that already hold something that was given. */
  readonly known = new Set<string>();
  private reportedAt = Date.now();

  constructor(
    readonly store: Store,
    readonly settings: ImportSettings,
  ) {}

  newDraft(version?: number): Draft {
    const draft = new Draft(this.store.folder, version);
    this.drafts.push(draft);
    return draft;
  }

  discard(draft: Draft): void {
    this.drafts.splice(this.drafts.indexOf(draft), 1);
    draft.close();
  }

  progress(doing: string, fraction: number): void {
    if (Date.now() - this.reportedAt < PROGRESS_EVERY_MS) return;
    this.reportedAt = Date.now();
    this.settings.onProgress?.({ doing, fraction });
  }
}
