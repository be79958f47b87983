import { writeFileSync } from 'node:fs';
import { shippedPath } from '../paths.ts';
import { BUILD_RESULT, runSelfCheck } from './self-check.ts';

writeFileSync(shippedPath(BUILD_RESULT), JSON.stringify(await runSelfCheck(false)));
