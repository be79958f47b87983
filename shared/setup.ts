/** What `bakeoff doctor` found about one thing. A problem stops local models from running well; a warning does not. */
export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'problem';
  found: string;
  fix: string | null;
}

export interface InstallProgress {
  step: string;
  /** Null unless the step is a download of known size. */
  bytes: { done: number; total: number } | null;
}

export interface Installed {
  path: string;
  version: string;
}
