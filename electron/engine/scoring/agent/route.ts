import { toList } from '#shared/collections';
import type { AgentKey } from '#shared/suite/agent';
import { fitsWildcards, workspacePath } from '../../trial/agent/paths.ts';
import { matches } from '../matchers.ts';
import { pairUp } from '../pairing.ts';
import { plainText } from '../spelling.ts';
import type { AgentCall } from './record.ts';

type RouteStep = AgentKey['route'][number];

/** For each step of a route, whether a call of its own took it. Ordered steps must come in order; other calls may intervene. */
export function followRoute(route: readonly RouteStep[], calls: readonly AgentCall[]): boolean[] {
  const taken = new Map<RouteStep, AgentCall>();
  let from = 0;
  for (const step of route.filter(({ unordered }) => !unordered)) {
    const at = calls.findIndex((call, index) => index >= from && takes(step, call));
    const call = calls[at];
    if (!call) continue;
    taken.set(step, call);
    from = at + 1;
  }
  const loose = route.filter(({ unordered }) => unordered);
  const used = new Set(taken.values());
  const partners = pairUp(
    loose,
    calls.filter((call) => !used.has(call)),
    takes,
  );
  return route.map((step) => taken.has(step) || (partners[loose.indexOf(step)] ?? -1) !== -1);
}

function takes({ tool, arguments: wanted, delegated }: RouteStep, { call, args, isDelegated }: AgentCall): boolean {
  if (delegated !== undefined && delegated !== isDelegated) return false;
  const fits = ([name, expected]: [string, unknown]): boolean => {
    const got = args[name];
    if (typeof expected !== 'string' || typeof got !== 'string') return matches(expected, got);
    return name === 'path'
      ? fitsWildcards(workspacePath(expected), workspacePath(got))
      : fitsWildcards(plainText(expected), plainText(got));
  };
  return toList(tool).some((name) => name === call.name) && Object.entries(wanted).every(fits);
}
