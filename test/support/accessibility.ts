import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** A theme changes only colours. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/** What axe-core finds serious or critical in the page as it stands, light and dark, a line each. */
export async function seriousFindings(page: Page) {
  if (await page.evaluate('typeof axe === "undefined"')) await page.evaluate(axe.source);
  const findings: string[] = [];
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    const options: axe.RunOptions = {
      resultTypes: ['violations'],
      ...(colorScheme === 'dark' && { runOnly: COLOUR_RULES }),
    };
    const violations = await page.evaluate<axe.Result[]>(
      `axe.run(document.querySelector('dialog[open]') ?? document, ${JSON.stringify(options)}).then((all) => all.violations)`,
    );
    for (const { id, impact, nodes } of violations) {
      if (impact === 'serious' || impact === 'critical')
        findings.push(`${colorScheme} ${id}: ${nodes[0]!.html} ${nodes[0]!.failureSummary}`);
    }
  }
  return findings;
}
