import { join } from 'node:path';
import { expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchFolder } from '#test/support/folders';
import { ggufHeader, modelMetadata } from '#test/support/gguf';
import { HUB_REPOSITORY, standInHub } from '#test/support/hub';
import { lightsSuite } from '#test/support/lights';
import { FIELD, simulatedCard } from '#test/support/simulated-card';

test.skipIf(!browserPath)(
  'the wizard measures models, and its fair context reaches a bakeoff',
  async () => {
    const { dense, short } = FIELD;
    const { home, folder, env } = simulatedCard({ dense, short }, { 'lights.yaml': lightsSuite(1) });
    const { page } = await openApp(home, env);
    await page.getByRole('link', { name: 'Models', exact: true }).click();
    await page.getByRole('button', { name: 'Add a folder' }).click();
    await page.getByRole('combobox').fill(folder);
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'dense' }).waitFor();

    await page.getByRole('link', { name: 'Calibrate', exact: true }).click();
    await page.getByRole('checkbox', { name: /^dense/ }).click();
    await page.getByRole('checkbox', { name: /^short/ }).click();
    await page.getByText('131,072 bound by training').waitFor();
    await page.getByRole('button', { name: 'Measure' }).click();
    await page.getByText('32,768 bound by memory').waitFor();
    await page.getByRole('link', { name: 'See the fair context' }).click();
    await page.getByText('disadvantaged runs at 32,768').waitFor();
    await page.getByRole('button', { name: 'Add your own suite' }).click();
    await page.getByRole('combobox').fill(join(folder, 'lights.yaml'));
    await page.keyboard.press('Enter');
    await page.getByText(/need about 9,216 tokens.*7% of the fair context/).waitFor();
    await page.getByRole('link', { name: 'Apply to a new bakeoff' }).click();
    expect(await page.getByLabel('Fair context').inputValue()).toBe('131072');

    await page.getByRole('button', { name: 'Start' }).click();
    await page.getByRole('link', { name: 'Setup' }).click();
    await page.getByRole('region', { name: 'Memory' }).getByText('peak 30.2 GiB').waitFor();

    await page.getByRole('link', { name: 'Models', exact: true }).click();
    await page.getByRole('region', { name: 'Calibrations' }).getByText('32,768').waitFor();
    expect(await page.getByText('stale:').count()).toBe(0);
  },
  60_000,
);

test.skipIf(!browserPath)(
  'a fill can be skipped partway, which leaves a load-only ceiling',
  async () => {
    const { home, folder, env } = simulatedCard({ slow: { ...FIELD.short, hangs: true } });
    const { page } = await openApp(home, env);
    await page.goto(`/models/calibrate?model=${encodeURIComponent(join(folder, 'slow.gguf'))}`);
    await page.getByRole('button', { name: 'Measure' }).click();
    await page.getByText(/Filling: .* left/).waitFor();
    await page.getByRole('button', { name: 'Skip the full prompts' }).click();
    await page.getByRole('link', { name: 'See the fair context' }).waitFor();
    expect(await page.getByRole('region', { name: 'slow' }).innerText()).toMatch(/load only\s+131,072/);
  },
  60_000,
);

test.skipIf(!browserPath)(
  'a gated model downloads with a token, and is listed with its digest',
  async () => {
    const weights = Buffer.concat([ggufHeader(modelMetadata(), 1024), Buffer.alloc(1024)]);
    await standInHub({ 'Tiny-Q4_K_M.gguf': weights }, 'hf_test_token');
    const { page } = await openApp(scratchFolder());
    await page.goto('/models');
    await page.getByRole('button', { name: 'Download' }).click();
    await page.getByLabel('Repository').fill(HUB_REPOSITORY);
    await page.getByLabel('Token').fill('hf_test_token');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Download Q4_K_M' }).click();
    await page.getByRole('link', { name: 'Tiny-Q4_K_M' }).click();
    expect(await page.getByRole('table', { name: 'Models' }).getByRole('definition').allTextContents()).toEqual([
      expect.stringContaining('Tiny-Q4_K_M.gguf'),
      expect.stringMatching(/^[\da-f]{64}$/),
      `${HUB_REPOSITORY} at c0ffee00`,
    ]);
  },
  60_000,
);
