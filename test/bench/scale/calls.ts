import { createTRPCClient, httpLink } from '@trpc/client';
import type { AppRouter } from '#api/router';
import type { TrialFilter } from '#shared/trial';
import type { Subject } from './data.ts';
import { withEngine } from './engine.ts';
import type { Figures } from './figures.ts';

/** Each call once, in this order, over HTTP. */
export function timeCalls({ home, id, trials, a, b, failure }: Subject) {
  return withEngine(home, async (engine) => {
    const cookie = (await fetch(engine.url)).headers.get('set-cookie')!.split(';')[0]!;
    const api = createTRPCClient<AppRouter>({
      links: [httpLink({ url: new URL('/api', engine.url), methodOverride: 'POST', headers: { cookie } })],
    });
    const count = (filter: TrialFilter) => () => api.trials.count.query({ bakeoff: id, filter });
    const page = (offset: number) => () => api.trials.page.query({ bakeoff: id, filter: {}, offset, limit: 200 });
    const queue = (filter: TrialFilter) => () => api.triage.queue.query({ bakeoff: id, filter });
    const calls = {
      'bakeoffs.list': () => api.bakeoffs.list.query(),
      'bakeoffs.get': () => api.bakeoffs.get.query({ id }),
      'results.get': () => api.results.get.query({ id }),
      'results.get, again': () => api.results.get.query({ id }),
      'results.get, pooled': () => api.results.get.query({ id, weighting: 'pooled' }),
      'results.costs': () => api.results.costs.query({ id }),
      'results.grid': () => api.results.grid.query({ id, order: 'most disputed', page: 3 }),
      'results.compare': () => api.results.compare.query({ a, b }),
      'trials.count': count({}),
      'trials.count, domain and cause': count({ domain: 'domain-2', cause: 'no-call' }),
      'trials.count, untagged': count({ tag: 'none' }),
      'trials.count, search': count({ search: 'attic room' }),
      'trials.page, first': page(0),
      'trials.page, last': page(trials - 200),
      'triage.queue': queue({}),
      'triage.queue, tagged': queue({ tag: 'harness' }),
      'triage.trial': () => api.triage.trial.query({ bakeoff: id, id: failure }),
      'triage.trace': () => api.triage.trace.query({ id: failure }),
      'triage.summary': () => api.triage.summary.query({ bakeoff: id, weighting: 'equal' }),
      'suites.stats': () => api.suites.stats.query({ bakeoff: id, name: 'domain-1' }),
    };
    const figures: Figures = {};
    for (const [label, call] of Object.entries(calls)) {
      const [start, cpu] = [performance.now(), engine.cpuMs()];
      await call();
      figures[label] = { wallMs: performance.now() - start, cpuMs: engine.cpuMs() - cpu };
    }
    return { ...figures, 'Peak memory, MiB': engine.peakMiB() };
  });
}
