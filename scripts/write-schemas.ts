import { mkdirSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { bakeoffFileSchema } from '#shared/bakeoff-file';
import { suiteFileSchema } from '#shared/suite';

mkdirSync('schemas', { recursive: true });
for (const [name, schema] of Object.entries({ bakeoff: bakeoffFileSchema, suite: suiteFileSchema })) {
  // Draft 7 is the newest that every editor's YAML support reads.
  const written = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify({ title: `A ${name} file`, ...written }, null, 2)}\n`);
}
