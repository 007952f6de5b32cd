import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test, type Page } from '@playwright/test';
import type axe from 'axe-core';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/**
 * In each theme: fails on any serious or critical axe violation, or on anything wider than the page.
 * With SCREENSHOTS set, saves test-results/screens/NAME-BROWSER-THEME.png.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  await page.evaluate(`if (!window.axe) { ${AXE}\n }; undefined`);
  const backgrounds = new Set<string>();
  for (const theme of ['dark', 'light']) {
    // Every colour is a light-dark() pair, and Firefox cannot emulate the system's setting on an extension's page.
    await page.evaluate((scheme) => void (document.documentElement.style.colorScheme = scheme), theme);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor));
    if (process.env.SCREENSHOTS) {
      const path = `test-results/screens/${name}-${test.info().project.name}-${theme}.png`;
      await page.locator('body').screenshot({ path });
    }
    const problems = await page.evaluate(async () => {
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
        resultTypes: ['violations'],
        preload: false,
      });
      const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      const wide = [...document.querySelectorAll('body, .body')].filter((box) => box.scrollWidth > box.clientWidth + 1);
      return [
        ...grave.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        ...wide.map(() => 'too wide'),
      ];
    });
    expect(problems, `${name}, ${theme}`).toEqual([]);
  }
  expect(backgrounds.size, 'the themes differ').toBe(2);
}
