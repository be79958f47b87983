import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { HarnessEffects } from '#shared/results/harness-effects';
import type { Results } from '#shared/results/results';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { bwrap } from '#test/support/sandbox';
import { call } from '#test/support/scoring';
import { type Said, scriptedServer } from '#test/support/scripted-server';

const suite = {
  name: 'edits',
  kind: 'agent',
  cases: Array.from({ length: 6 }, (_, index) => ({
    id: `edit-${index}`,
    prompt: `Make the heading New, ${index}.`,
    files: { 'page.html': '<h1>Old</h1>\n<p>Text</p>\n', 'keep.txt': 'Mine\n' },
    may_change: ['page.html'],
    steps: 2,
    expect: { commands: [{ run: 'grep New page.html' }] },
  })),
};
const edit = call('edit_file', { path: 'page.html', old_text: 'Old', new_text: 'New' });
const look = { calls: [call('read_file', { path: 'page.html' })] };
const done = { text: 'Done. I have changed the heading.' };

/** `prose` writes its calls as text, so it works only where they are extracted. `native` strays once. */
function reply(model: unknown, prompt: string, turn: number): Said {
  if (prompt === 'Tidy up.') return [{ calls: [call('run', { command: 'rm keep.txt' })] }][turn] ?? { text: 'Tidy.' };
  if (model === 'prose') return [{ text: JSON.stringify(edit) }][turn] ?? done;
  if (prompt.endsWith(' 1.')) return done;
  const stray = prompt.endsWith(' 0.') ? { calls: [call('delegate', { task: 'Tidy up.' })] } : look;
  return [look, stray, { calls: [edit] }][turn] ?? done;
}

test.skipIf(!bwrap || !browserPath)(
  'two models under two profiles, from the run to the window',
  async () => {
    const { url } = await scriptedServer(({ body, prompt, turn }) => reply(body.model, prompt, turn), {
      models: ['native', 'prose'],
    });
    const contestants = ['native', 'prose'].map((model) => ({ name: model, url, model }));
    const profiles = { plain: null, aided: { extract_calls: true } };
    const { output, trials, home, folder } = scratchCli({
      'suite.yaml': suite,
      'run.yaml': { runs: 1, concurrency: 2, contestants, profiles, suites: ['./suite.yaml'] },
    });
    const report = async () =>
      JSON.parse(await output('report', '--format', 'json')) as Results & {
        id: string;
        modelAndHarness: HarnessEffects;
      };
    await output('run', 'run.yaml');
    const { id, kpis, modelAndHarness } = await report();
    expect(kpis[0]).toMatchObject({ name: 'prose + aided', score: 1000, scenarios: 6, falseDone: 0 });
    expect(kpis.find(({ name }) => name === 'native + plain')).toMatchObject({ falseDone: 1, redundant: 4 });
    expect(modelAndHarness.cells.map(({ change }) => change?.separated)).toEqual([undefined, false, undefined, true]);
    expect(await output('report')).toMatch(/Wasted[^]*Self-check: (\d+) of \1 probes passed/);

    const [strayed] = await trials('--case', 'edit-0', '--contestant', 'native + plain');
    expect(await output('show', strayed!.id)).toMatch(
      /sub-agent[^]*deleted +keep.txt[^]*\+<h1>New[^]*check 1: exit status 0[^]*mutation-scope: broken at step 2[^]*KPIs/,
    );

    const { page } = await openApp(home);
    const open = (path: string) => page.goto(new URL(`/bakeoffs/${id}/${path}`, page.url()).href);
    await open('results');
    await page.getByRole('link', { name: 'Harness', exact: true }).click();
    await page.getByText('For prose, going from plain to aided changed the score by +100.0 points').waitFor();
    await page.getByRole('link', { name: /^prose \+ aided against plain: \+100.0 points/ }).waitFor();
    await page.getByRole('region', { name: 'What each harness sets' }).getByText('extract_calls=true').waitFor();
    await page
      .getByRole('row', { name: /^prose \+ aided/ })
      .getByRole('link', { name: 'Compare' })
      .click();
    await page.getByText('prose + aided (100.0%) clearly beats prose + plain (0.0%)').waitFor();
    await page.getByRole('region', { name: 'Verdict' }).getByRole('link').click();
    await page.getByRole('link', { name: 'Agents', exact: true }).click();
    await page.getByRole('link', { name: /^prose \+ aided: KPI 1000/ }).waitFor();
    await page.getByRole('heading', { name: 'Tool economy' }).waitFor();

    await open(`trials?trial=${strayed!.id}&view=state`);
    await page.getByRole('region', { name: 'Workspace after step 2' }).getByText('deleted').waitFor();
    await page.keyboard.press('End');
    await page.getByRole('region', { name: 'Workspace after step 4' }).getByText('page.html').click();
    await page.getByText('+<h1>New</h1>').waitFor();
    await page.waitForURL(/step=4/);
    await page.getByRole('link', { name: 'mutation-scope broke at step 2' }).click();
    await page.getByRole('region', { name: 'Workspace after step 2' }).waitFor();

    await page.goto(new URL('/new', page.url()).href);
    await page.getByRole('button', { name: 'Add a profile' }).click();
    const warning = page.getByText('have the same settings');
    await warning.waitFor();
    await page.getByRole('group', { name: 'Profile aided' }).getByLabel('Profile name').fill('text');
    await page.keyboard.press('Tab');
    await page.getByRole('group', { name: 'Profile text' }).getByLabel('Run calls written as text').check();
    await warning.waitFor({ state: 'detached' });

    const path = join(folder, 'suite.yaml');
    writeFileSync(path, `${readFileSync(path, 'utf8')}kpi_weights: { efficiency: 0 }\n`);
    await output('rescore');
    const scoreOf = (all: typeof kpis) => all.find(({ name }) => name === 'native + plain')!.score;
    expect(scoreOf((await report()).kpis)).toBeGreaterThan(scoreOf(kpis) + 50);
  },
  90_000,
);
