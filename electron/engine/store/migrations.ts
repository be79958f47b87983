/** Applied in order and counted by `user_version`. A released entry is never edited: add one. */
export const migrations: readonly string[] = [
  `
  CREATE TABLE bakeoffs (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    state TEXT NOT NULL,
    stop_request TEXT,
    error TEXT,
    settings TEXT NOT NULL,
    hardware TEXT,
    progress TEXT
  ) STRICT;

  CREATE TABLE contestants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    bakeoff_id TEXT NOT NULL REFERENCES bakeoffs ON DELETE CASCADE,
    name TEXT NOT NULL,
    entry TEXT,
    identity TEXT,
    configuration TEXT,
    problem TEXT,
    notices TEXT NOT NULL DEFAULT '[]',
    load_ms REAL,
    passed INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0,
    unmeasured INTEGER NOT NULL DEFAULT 0,
    UNIQUE (bakeoff_id, name)
  ) STRICT;

  -- Prompts, tool lists and suites, stored once however many trials use them.
  CREATE TABLE shared_texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256 TEXT NOT NULL UNIQUE,
    body BLOB NOT NULL
  ) STRICT;

  CREATE TABLE suites (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    bakeoff_id TEXT NOT NULL REFERENCES bakeoffs ON DELETE CASCADE,
    name TEXT NOT NULL,
    domain TEXT NOT NULL,
    hash TEXT NOT NULL,
    source TEXT NOT NULL,
    definition_id INTEGER REFERENCES shared_texts,
    UNIQUE (bakeoff_id, name)
  ) STRICT;

  -- The cases that a bakeoff runs, which may be a sample of the suite.
  CREATE TABLE cases (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    suite_id INTEGER NOT NULL REFERENCES suites ON DELETE CASCADE,
    name TEXT NOT NULL,
    group_name TEXT,
    UNIQUE (suite_id, name)
  ) STRICT;

  -- A trial that was run again is kept, marked as replaced.
  CREATE TABLE trials (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contestant_id INTEGER NOT NULL REFERENCES contestants ON DELETE CASCADE,
    case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    run INTEGER NOT NULL,
    replaced INTEGER NOT NULL DEFAULT 0,
    outcome TEXT NOT NULL CHECK (outcome IN ('pass', 'fail', 'unmeasured')),
    cause TEXT,
    steps INTEGER,
    prompt_tokens INTEGER,
    cached_tokens INTEGER,
    output_tokens INTEGER,
    first_token_ms REAL,
    total_ms REAL,
    decode_ms REAL,
    concurrency INTEGER,
    summary TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX trials_once ON trials (contestant_id, case_id, run) WHERE replaced = 0;
  CREATE INDEX trials_by_case ON trials (case_id);

  CREATE TRIGGER count_new_trial AFTER INSERT ON trials WHEN new.replaced = 0 BEGIN
    UPDATE contestants SET
      passed = passed + (new.outcome = 'pass'),
      failed = failed + (new.outcome = 'fail'),
      unmeasured = unmeasured + (new.outcome = 'unmeasured')
    WHERE id = new.contestant_id;
  END;
  CREATE TRIGGER count_changed_trial AFTER UPDATE OF outcome, replaced ON trials WHEN old.replaced = 0 BEGIN
    UPDATE contestants SET
      passed = passed - (old.outcome = 'pass') + (new.outcome = 'pass' AND new.replaced = 0),
      failed = failed - (old.outcome = 'fail') + (new.outcome = 'fail' AND new.replaced = 0),
      unmeasured = unmeasured - (old.outcome = 'unmeasured') + (new.outcome = 'unmeasured' AND new.replaced = 0)
    WHERE id = new.contestant_id;
  END;

  CREATE TABLE traces (
    trial_id INTEGER PRIMARY KEY REFERENCES trials ON DELETE CASCADE,
    tools_id INTEGER NOT NULL REFERENCES shared_texts,
    system_id INTEGER REFERENCES shared_texts,
    body BLOB NOT NULL
  ) STRICT;

  -- A trial's newest verdict is the one in force.
  CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY,
    trial_id INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE,
    scored_at INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX verdicts_by_trial ON verdicts (trial_id);

  CREATE TABLE logs (
    id INTEGER PRIMARY KEY,
    contestant_id INTEGER NOT NULL REFERENCES contestants ON DELETE CASCADE,
    first_at INTEGER NOT NULL,
    last_at INTEGER NOT NULL,
    body BLOB NOT NULL
  ) STRICT;
  CREATE INDEX logs_by_time ON logs (contestant_id, last_at);
  `,
  `
  CREATE TABLE memory_samples (
    contestant_id INTEGER NOT NULL REFERENCES contestants ON DELETE CASCADE,
    at INTEGER NOT NULL,
    used_mib INTEGER NOT NULL,
    PRIMARY KEY (contestant_id, at)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE calibrations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL
  ) STRICT;
  `,
  `
  -- Counts changes to stored trials, so that a copy in memory knows when adding the new ones is not enough.
  ALTER TABLE contestants ADD COLUMN edits INTEGER NOT NULL DEFAULT 0;
  CREATE TRIGGER count_edit AFTER UPDATE OF outcome, cause, replaced ON trials BEGIN
    UPDATE contestants SET edits = edits + 1 WHERE id = new.contestant_id;
  END;
  `,
  `
  -- Rows are only ever added. A trial's newest is in force, and one with no owner takes its tag off.
  CREATE TABLE tags (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL,
    trial_id INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE,
    tagged_at INTEGER NOT NULL,
    owner TEXT CHECK (owner IN ('model', 'harness', 'mixed')),
    kind TEXT,
    note TEXT,
    -- The trial's outcome when it was tagged, which a rescore may since have changed.
    outcome TEXT NOT NULL,
    -- Tags made together are undone together. Null once undone, and for those that cannot be.
    action TEXT
  ) STRICT;
  CREATE UNIQUE INDEX tags_by_trial ON tags (trial_id, tagged_at, uid);
  CREATE INDEX tags_by_action ON tags (action) WHERE action IS NOT NULL;

  -- The next three are derived, and are made again where they are missing.
  CREATE TABLE signatures (
    trial_id INTEGER PRIMARY KEY REFERENCES trials ON DELETE CASCADE,
    body TEXT NOT NULL,
    words TEXT NOT NULL
  ) STRICT;
  CREATE TABLE suggestions (
    trial_id INTEGER PRIMARY KEY REFERENCES trials ON DELETE CASCADE,
    rule TEXT NOT NULL,
    owner TEXT NOT NULL,
    reason TEXT NOT NULL
  ) STRICT;
  -- Contestants whose trials have not changed since suggestions were last made.
  CREATE TABLE suggested (
    contestant_id INTEGER PRIMARY KEY REFERENCES contestants ON DELETE CASCADE
  ) STRICT;

  CREATE TRIGGER suggest_after_trial AFTER INSERT ON trials BEGIN
    DELETE FROM suggested WHERE contestant_id = new.contestant_id;
  END;
  CREATE TRIGGER suggest_after_change AFTER UPDATE OF outcome, cause, replaced ON trials BEGIN
    DELETE FROM suggested WHERE contestant_id = new.contestant_id;
  END;
  CREATE TRIGGER suggest_after_verdict AFTER INSERT ON verdicts BEGIN
    DELETE FROM signatures WHERE trial_id = new.trial_id;
    DELETE FROM suggested WHERE contestant_id = (SELECT contestant_id FROM trials WHERE id = new.trial_id);
  END;
  `,
  'ALTER TABLE trials ADD COLUMN gates TEXT',
  `
  -- A case that has left its suite keeps its trials, marked as replaced.
  ALTER TABLE cases ADD COLUMN retired INTEGER NOT NULL DEFAULT 0;

  -- Suite files that a person has added to the Suites screen.
  CREATE TABLE added_suites (source TEXT PRIMARY KEY) STRICT;
  `,
  `
  CREATE INDEX traces_by_tools ON traces (tools_id);
  CREATE INDEX traces_by_system ON traces (system_id);
  `,
  `
  ALTER TABLE trials ADD COLUMN kpis TEXT;
  CREATE INDEX trials_with_kpis ON trials (contestant_id, case_id) WHERE kpis IS NOT NULL;
  ALTER TABLE bakeoffs ADD COLUMN self_check TEXT;
  `,
  `
  -- Null for a bakeoff that started on this machine. \`copied_at\` is when its newest bundle was written.
  ALTER TABLE bakeoffs ADD COLUMN trust TEXT CHECK (trust IN ('unconfirmed', 'confirmed'));
  ALTER TABLE bakeoffs ADD COLUMN copied_at INTEGER;

  -- What has been imported, so that importing it again adds nothing.
  CREATE TABLE imports (
    bakeoff_id TEXT NOT NULL REFERENCES bakeoffs ON DELETE CASCADE,
    uid TEXT NOT NULL,
    log TEXT,
    PRIMARY KEY (bakeoff_id, uid)
  ) STRICT;

  -- Calibrations that came in a bundle. They name another machine's programs, so they are only ever shown.
  CREATE TABLE carried_calibrations (
    contestant_id INTEGER NOT NULL REFERENCES contestants ON DELETE CASCADE,
    body TEXT NOT NULL
  ) STRICT;
  `,
  `
  ALTER TABLE contestants ADD COLUMN is_out INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE dossiers (
    contestant_id INTEGER PRIMARY KEY REFERENCES contestants ON DELETE CASCADE,
    body TEXT NOT NULL
  ) STRICT;

  -- Rows are only ever added. A model's newest is in force.
  CREATE TABLE model_statuses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    model TEXT NOT NULL,
    status TEXT NOT NULL,
    note TEXT NOT NULL,
    at INTEGER NOT NULL
  ) STRICT;
  `,
  `
  -- Derived: see packed-trials.ts.
  CREATE TABLE packed_blocks (block INTEGER PRIMARY KEY, layout TEXT NOT NULL) STRICT;
  CREATE TABLE packed_trials (
    contestant_id INTEGER NOT NULL REFERENCES contestants ON DELETE CASCADE,
    measure_set TEXT NOT NULL,
    block INTEGER NOT NULL REFERENCES packed_blocks ON DELETE CASCADE,
    judgements TEXT NOT NULL,
    places BLOB NOT NULL,
    measures BLOB NOT NULL,
    UNIQUE (contestant_id, measure_set, block)
  ) STRICT;
  CREATE INDEX packed_by_block ON packed_trials (block);
  CREATE TRIGGER unpack_after_change AFTER UPDATE ON trials BEGIN
    DELETE FROM packed_blocks WHERE block = old.id / 4096;
  END;
  CREATE TRIGGER unpack_after_delete AFTER DELETE ON trials BEGIN
    DELETE FROM packed_blocks WHERE block = old.id / 4096;
  END;

  -- Lists are counted and paged on these alone.
  CREATE INDEX trials_listed ON trials (contestant_id, case_id, run, outcome, cause, replaced) WHERE replaced = 0;
  CREATE INDEX cases_entered ON cases (suite_id, retired);

  -- Set while suggestions are being made, which takes too long to hold the write lock for.
  ALTER TABLE suggested ADD COLUMN claim TEXT;
  CREATE TRIGGER unsuggest_replaced AFTER UPDATE OF replaced ON trials BEGIN
    DELETE FROM suggestions WHERE trial_id = old.id;
  END;
  `,
];
