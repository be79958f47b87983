import {
  chmodSync,
  cpSync,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { writeAtomically } from '../atomic-write.ts';
import { InputError, messageOf } from '../errors.ts';
import { fingerprint } from '../hash.ts';
import { dataFolder, shippedPath } from '../paths.ts';
import { CaseFile } from './case-file.ts';
import { loadSuite, readSuiteFile, suiteFileOf, type SuiteOnDisk } from './load-suite.ts';
import { editField } from './splice.ts';

const MOST_KEPT = 64;

/** A suite as it is on disk now, for browsing and editing. */
export class OpenSuite {
  readonly file: string;
  /** Changes when any of its files does. */
  readonly stamp: string;
  private cases: CaseFile | undefined;
  private digest: string | undefined;

  constructor(readonly loaded: SuiteOnDisk) {
    this.file = loaded.files.suite;
    this.stamp = stampOf(loaded);
  }

  get caseFile(): CaseFile {
    const { cases, foreign } = this.loaded.files;
    if (foreign)
      throw new InputError(
        `"${this.loaded.suite.name}" is another tool's suite, which Bakeoff only reads. Edit it in ${this.file}.`,
      );
    this.cases ??= new CaseFile(cases ?? this.file, cases !== undefined);
    return this.cases;
  }

  /** As a bakeoff records it. */
  get hash(): string {
    this.digest ??= fingerprint(this.loaded.suite);
    return this.digest;
  }

  indexOf(id: string): number {
    const index = this.loaded.suite.cases.findIndex((each) => each.id === id);
    if (index === -1) throw new InputError(`${this.loaded.source} has no case "${id}" now.`);
    return index;
  }

  /** The suite that it would be with `text` in its case file. Nothing is written. */
  withText(text: string): SuiteOnDisk {
    return readSuiteFile(this.file, this.loaded.source, { file: this.caseFile.path, text });
  }

  /** Writes the case file, unless the result would not load, and returns the suite: a copy, if this one is shipped. */
  save(text: string): SuiteOnDisk {
    const draft = this.withText(text);
    const copyPath = copyPathOf(this.file);
    if (copyPath) return this.copy(copyPath, text);
    try {
      const target = realpathSync(this.caseFile.path);
      const { mode } = statSync(target);
      if ((mode & 0o200) === 0) throw new Error('it is read-only');
      writeAtomically(target, text);
      chmodSync(target, mode);
    } catch (error) {
      throw new InputError(`${this.caseFile.path} cannot be written: ${messageOf(error)}`);
    }
    return keep(new OpenSuite(draft)).loaded;
  }

  private copy(copyPath: string, text: string): SuiteOnDisk {
    const folder = dirname(copyPath);
    if (existsSync(folder)) throw new InputError(`There is already a copy, ${folder}. Edit that one.`);
    const draft = `${folder}.${process.pid}.tmp`;
    const inDraft = (file: string): string => join(draft, basename(file));
    // An installed file may be read-only, and a copy would take that on.
    const write = (file: string, content: string): void => {
      rmSync(inDraft(file), { force: true });
      writeFileSync(inDraft(file), content);
    };
    cpSync(dirname(this.file), draft, { recursive: true });
    chmodSync(draft, 0o755);
    write(this.caseFile.path, text);
    const { fixture } = this.loaded.files;
    if (fixture) {
      write('fixture.yaml', readFileSync(fixture, 'utf8'));
      const suiteText = readFileSync(inDraft(this.file), 'utf8');
      write(
        this.file,
        editField(suiteText, { path: ['fixture'], set: 'fixture.yaml' }, { isJson: false, newline: '\n' }),
      );
    }
    renameSync(draft, folder);
    return openSuite(copyPath).loaded;
  }
}

export function copiesFolder(): string {
  return join(dataFolder(), 'suites');
}

/** What ships with Bakeoff is never written to. Its edits go to this copy. Null for the user's own suites. */
export function copyPathOf(source: string): string | null {
  const file = suiteFileOf(source) ?? '';
  const isShipped = ['tasks', 'fixtures'].some((folder) => file.startsWith(shippedPath(folder) + sep));
  return isShipped ? join(copiesFolder(), basename(dirname(file)), basename(file)) : null;
}

const opened = new Map<string, OpenSuite>();

/** Reads a suite again only when one of its files has changed. `source` is a built-in suite's name or a file's absolute path. */
export function openSuite(source: string): OpenSuite {
  const known = opened.get(source);
  if (known && known.stamp === stampOf(known.loaded)) return known;
  const file = suiteFileOf(source);
  if (!file)
    throw new InputError(`There is no suite file ${source}. Put it back, or add the suite from where it is now.`);
  return keep(new OpenSuite(loadSuite(source, '.')));
}

/** Where an edit of this suite goes: a shipped suite that already has a copy is edited there. */
export function openForEditing(source: string): OpenSuite {
  const copy = copyPathOf(source);
  return openSuite(copy && existsSync(copy) ? copy : source);
}

function keep(suite: OpenSuite): OpenSuite {
  if (opened.size >= MOST_KEPT) opened.clear();
  opened.set(suite.loaded.source, suite);
  return suite;
}

function stampOf({ files }: SuiteOnDisk): string {
  const stats = Object.values(files)
    .flat()
    .map((file) => statSync(file, { throwIfNoEntry: false }));
  return stats.map((each) => `${each?.ino}.${each?.size}.${each?.mtimeMs}`).join();
}
