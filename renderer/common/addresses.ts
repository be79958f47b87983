import { useLocation, useSearchParams } from 'wouter';
import { toList } from '#shared/collections';
import { type TrialFilter, trialFilterSchema } from '#shared/trial';

export type Params = Record<string, string | number | string[] | undefined>;

export function withParams(path: string, params: Params, base?: URLSearchParams): string {
  const search = new URLSearchParams(base);
  for (const [name, value] of Object.entries(params)) {
    search.delete(name);
    for (const each of toList<string | number>(value ?? [])) search.append(name, String(each));
  }
  return search.size > 0 ? `${path}?${search.toString()}` : path;
}

export function bakeoffHref(id: string, tab = 'results', params: Params = {}): string {
  return withParams(`/bakeoffs/${id}/${tab}`, params);
}

/** The trials behind a number. */
export function trialsHref(id: string, filter: TrialFilter): string {
  return bakeoffHref(id, 'trials', filter);
}

/** What a screen shows lives in its address, so that it survives a reload and can be linked to. */
export function useAddress(): {
  params: URLSearchParams;
  hrefWith: (changes: Params) => string;
  update: (changes: Params) => void;
} {
  const [path, navigate] = useLocation();
  const [params] = useSearchParams();
  return {
    params,
    hrefWith: (changes) => withParams(path, changes, params),
    update: (changes) => navigate(withParams(path, changes, new URLSearchParams(location.search)), { replace: true }),
  };
}

/** The filter in an address. A part that makes no sense is left out. */
export function filterOf(params: URLSearchParams): TrialFilter {
  const entries = Object.entries(trialFilterSchema.shape).flatMap(([name, schema]) => {
    const readings = params.has(name) ? [params.get(name), params.getAll(name), Number(params.get(name))] : [];
    const value = readings.find((reading) => schema.safeParse(reading).success);
    return value === undefined ? [] : [[name, value]];
  });
  return trialFilterSchema.parse(Object.fromEntries(entries));
}
