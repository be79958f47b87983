import { builtInSuiteNames, loadSuite } from '#engine/suites/load-suite';
import { procedure, router } from '../trpc.ts';

export const suitesRouter = router({
  builtIn: procedure.query(() =>
    builtInSuiteNames().map((source) => {
      const { name, kind, domain, description, cases } = loadSuite(source, '.').suite;
      return { source, name, kind, domain, description, cases: cases.length };
    }),
  ),
});
