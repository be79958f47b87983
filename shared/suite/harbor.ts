import { z } from 'zod';
import { caseFields, type Fixture, name, suiteFields } from './common.ts';

export const DEFAULT_HARBOR_AGENT = 'terminus-2';

/** How Harbor is to run a suite's tasks. */
export const harborOptionFields = {
  agent: name.optional().describe(`One of Harbor's agents, or \`module:Class\`. Default: ${DEFAULT_HARBOR_AGENT}.`),
  environment: name.optional().describe('Where tasks run: docker (the default), podman or `module:Class`.'),
  time_factor: z.coerce.number<number>().positive().max(1000).optional().describe("Multiplies each task's time limit."),
};

const harborCaseSchema = z.strictObject({
  ...caseFields,
  ...harborOptionFields,
  folder: z.string(),
  /** Of the folder's files, which only Harbor reads. */
  digest: z.string(),
});

export const harborSuiteSchema = z.strictObject({
  ...suiteFields,
  kind: z.literal('harbor'),
  cases: z.array(harborCaseSchema),
});

export interface HarborTask extends z.infer<typeof harborCaseSchema> {
  kind: 'harbor';
  fixture: Fixture;
}
