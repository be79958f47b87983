// Stands in for `harbor run --config FILE`. Its agent asks the model until it says "done", and the task's
// tests/plan.json holds the files to leave. What it was given is appended to the file in PYTHON_STAND_IN_LOG.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const args = process.argv.slice(2);
if (args[0] === '--version') {
  console.log('0.0-stand-in');
  process.exit();
}
const note = (entry) => appendFileSync(process.env.PYTHON_STAND_IN_LOG, `${JSON.stringify(entry)}\n`);
const config = JSON.parse(readFileSync(args[2], 'utf8'));
const [{ path: task }] = config.tasks;
const { crash, isSilent, ...plan } = JSON.parse(readFileSync(join(task, 'tests/plan.json'), 'utf8'));
process.on('SIGTERM', () => {
  note({ cleanedUp: true });
  process.exit(1);
});
note({ pid: process.pid, args, env: process.env, config });
if (crash) {
  console.error(crash);
  process.exit(1);
}

const messages = [{ role: 'user', content: readFileSync(join(task, 'instruction.md'), 'utf8') }];
for (let turn = 0; !isSilent && turn < (config.agents[0].kwargs.max_turns ?? 99); turn++) {
  const response = await fetch(`${process.env.OPENAI_BASE_URL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${process.env.OPENAI_API_KEY}` },
    body: JSON.stringify({ model: 'contestant', temperature: 1.9, messages }),
  });
  if (!response.ok) plan.files = plan.refused;
  const content = response.ok ? (await response.json()).choices[0].message.content : 'done';
  if (content === 'done') break;
  messages.push({ role: 'assistant', content }, { role: 'user', content: '$' });
}
for (const [name, content] of Object.entries(plan.files)) {
  const file = join(config.jobs_dir, config.job_name, `${basename(task)}__1`, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}
