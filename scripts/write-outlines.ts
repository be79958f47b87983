import { writeFileSync } from 'node:fs';
import { builtInSuiteNames, loadSuite } from '#engine/suites/load-suite';
import { outlineOf, OUTLINES_FILE } from '#engine/suites/outline';

writeFileSync(OUTLINES_FILE, JSON.stringify(builtInSuiteNames().map((name) => outlineOf(loadSuite(name, '.').suite))));
