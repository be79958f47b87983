import { shippedPath } from '../paths.ts';
import { readPlan } from '../runner/read-plan.ts';
import type { RunRequest } from '../runner/start-run.ts';

/** Enough for ties and clear gaps, and few enough to finish in seconds. */
const CASES_OF_EACH_SUITE = 32;

export function demoRequest(): RunRequest {
  return { plan: readPlan(shippedPath('fixtures', 'demo.yaml')), limit: CASES_OF_EACH_SUITE };
}
