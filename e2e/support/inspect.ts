import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test, type Page } from '@playwright/test';
import type axe from 'axe-core';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** The themes share their markup, so the dark one needs only the rules about colour. */
const RULES = { dark: { runOnly: ['color-contrast', 'link-in-text-block'] }, light: {} };

async function graveViolations(page: Page, rules: axe.RunOptions): Promise<string[]> {
  await page.evaluate(`if (!window.axe) { ${AXE}\n }; undefined`);
  return page.evaluate(async (chosen) => {
    const options = { ...chosen, resultTypes: ['violations' as const], preload: false };
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run(options);
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    return grave.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }, rules);
}

/**
 * In each theme: fails on anything wider than the page and, in Chromium, on any serious or critical axe violation.
 * Markup and colours are the same in Firefox. With SCREENSHOTS set, saves test-results/screens/NAME-BROWSER-THEME.png.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  const browser = test.info().project.name;
  const backgrounds = new Set<string>();
  for (const [theme, rules] of Object.entries(RULES)) {
    const { background, tooWide } = await page.evaluate((scheme) => {
      // Every colour is a light-dark() pair, and Firefox cannot emulate the system's setting on an extension's page.
      document.documentElement.style.colorScheme = scheme;
      return {
        background: getComputedStyle(document.documentElement).backgroundColor,
        tooWide: [...document.querySelectorAll('body, .body')].some((box) => box.scrollWidth > box.clientWidth + 1),
      };
    }, theme);
    backgrounds.add(background);
    if (process.env.SCREENSHOTS) {
      await page.locator('body').screenshot({ path: `test-results/screens/${name}-${browser}-${theme}.png` });
    }
    expect(tooWide, `${name} is too wide`).toBe(false);
    if (browser === 'chromium') expect(await graveViolations(page, rules), `${name}, ${theme}`).toEqual([]);
  }
  expect(backgrounds.size, 'the themes differ').toBe(2);
}
