import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { z } from 'zod';
import { resolveUserPath } from '#engine/paths';
import { addSource, caseStats, forgetSource } from '#engine/store/suite-uses';
import { checkSuite, type SuiteFinding } from '#engine/suites/check-suite';
import { checkDraft, readCase, removeCase, saveCase } from '#engine/suites/edit-case';
import { suiteFromCommit } from '#engine/suites/from-commit/from-commit';
import { writeHomeSuite } from '#engine/suites/home/write-home-suite';
import { findCases, listLibrary, usesOf } from '#engine/suites/library';
import { batteries, foreignSuitesAt, loadSuites } from '#engine/suites/load-suite';
import { copyPathOf, openSuite } from '#engine/suites/open-suite';
import { writeStarterSuite } from '#engine/suites/starter';
import { type TriedCase, tryCase } from '#engine/suites/try-case';
import { COMMIT_TEST_SECONDS, suiteKinds } from '#shared/suite/browsing';
import { sourceOf } from '#shared/suite-reference';
import type { JobKey } from '../jobs.ts';
import { procedure, router } from '../trpc.ts';

const suite = z.object({ source: z.string() });
const suiteCase = suite.extend({ id: z.string() });
const draft = suite.extend({ id: z.string().nullable(), text: z.string() });
const attempt = z.object({ attempt: z.string() });

const whole = (path: string): string => resolveUserPath(homedir(), path.trim());
const checkJob = (source: string): JobKey<SuiteFinding[]> => ({ name: `check ${source} ${openSuite(source).hash}` });
const tryJob = (name: string): JobKey<TriedCase> => ({ name: `try ${name}` });

export const suitesRouter = router({
  batteries: procedure.query(() => [...batteries()].map(([name, suites]) => ({ name, suites }))),

  library: procedure.query(({ ctx }) => listLibrary(ctx.store)),

  add: procedure.input(z.object({ path: z.string() })).mutation(({ ctx, input }) => {
    const sources = loadSuites(input.path, homedir()).map(({ source }) => source);
    for (const source of sources) addSource(ctx.store, source);
    return sources[0] ?? input.path;
  }),

  /** The tiers or categories at a path, if it is another tool's. */
  foreignAt: procedure
    .input(z.object({ path: z.string() }))
    .mutation(({ input }) => foreignSuitesAt(input.path, homedir()).map(sourceOf)),

  fromHome: procedure
    .input(
      z.object({
        source: z.union([z.object({ url: z.string(), token: z.string() }), z.object({ states: z.string() })]),
        folder: z.string(),
      }),
    )
    .mutation(async ({ ctx, input: { source, folder } }) => {
      const written = await writeHomeSuite(
        'states' in source ? { states: whole(source.states) } : source,
        whole(folder),
      );
      addSource(ctx.store, written.file);
      return written;
    }),

  fromCommit: procedure
    .input(z.object({ repository: z.string(), revision: z.string(), test: z.string().min(1), folder: z.string() }))
    .mutation(async ({ ctx, input: { repository, revision, test, folder } }) => {
      const options = { test, out: whole(folder), seconds: COMMIT_TEST_SECONDS };
      const written = await suiteFromCommit(whole(repository), revision.trim(), options);
      addSource(ctx.store, written.file);
      return written;
    }),

  create: procedure.input(z.object({ path: z.string(), kind: z.enum(suiteKinds) })).mutation(({ ctx, input }) => {
    const source = writeStarterSuite(resolveUserPath(homedir(), input.path), input.kind);
    addSource(ctx.store, source);
    return source;
  }),

  forget: procedure.input(suite).mutation(({ ctx, input }) => forgetSource(ctx.store, input.source)),

  get: procedure.input(suite).query(({ input: { source } }) => {
    const { file, loaded } = openSuite(source);
    const { name, kind, cases, description, system } = loaded.suite;
    const path = copyPathOf(source);
    return {
      source,
      file,
      name,
      kind,
      description,
      system,
      tools: loaded.suite.kind === 'tool-call' ? loaded.suite.tools : [],
      cases: cases.length,
      isReadOnly: loaded.files.foreign !== undefined,
      copy: path === null ? null : { path, exists: existsSync(path) },
    };
  }),

  cases: procedure
    .input(suite.extend({ search: z.string().max(500) }))
    .query(({ input }) => findCases(input.source, input.search)),

  uses: procedure.input(suite).query(({ ctx, input }) => usesOf(ctx.store, input.source)),

  stats: procedure
    .input(z.object({ bakeoff: z.string(), name: z.string() }))
    .query(({ ctx, input }) => caseStats(ctx.store, input.bakeoff, input.name)),

  caseText: procedure.input(suiteCase).query(({ input }) => readCase(input.source, input.id)),

  checkDraft: procedure.input(draft).query(({ input }) => checkDraft(input)),

  saveCase: procedure
    .input(draft.extend({ original: z.string().nullable() }))
    .mutation(({ input }) => saveCase(input, input.original)),

  removeCase: procedure.input(suiteCase).mutation(({ input }) => removeCase(input.source, input.id)),

  check: procedure.input(suite).mutation(({ ctx: { jobs }, input: { source } }) => {
    if (jobs.status(checkJob(source))?.state === 'running') return;
    jobs.start(checkJob(source), (signal, report) => checkSuite(openSuite(source).loaded, signal).then(report));
  }),

  /** Null until this version of the suite has been checked. */
  findings: procedure.input(suite).query(({ ctx, input }) => ctx.jobs.status(checkJob(input.source))),

  try: procedure
    .input(attempt.extend({ draft, bakeoff: z.string(), contestant: z.string(), run: z.int().min(1) }))
    .mutation(({ ctx: { store, jobs }, input }) => {
      jobs.start(tryJob(input.attempt), (signal, report) => tryCase(store, input.draft, input, signal).then(report));
    }),

  tried: procedure.input(attempt).query(({ ctx, input }) => ctx.jobs.status(tryJob(input.attempt))),

  stopTrying: procedure.input(attempt).mutation(({ ctx, input }) => ctx.jobs.cancel(tryJob(input.attempt))),
});
