import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import type { Family } from '../../worker/payloads.ts';
import type { Wallet } from '../driver/index.ts';
import type { SiteContent } from './sites.ts';

const inPlayground = (name: string): string => fileURLToPath(new URL(`../playground/${name}`, import.meta.url));

/** The demo dApp, talking to these nodes. */
export function playground(nodes: Partial<Record<Family, string>>): SiteContent {
  const page = readFileSync(inPlayground('page.html'), 'utf8');
  const html = `${page}<script type="application/json" id="nodes">${JSON.stringify(nodes)}</script>`;
  return { html, entry: inPlayground('index.ts') };
}

/** Presses a button of the playground, approves that many requests, and gives what the page then says. */
export async function play(
  wallet: Wallet,
  page: Page,
  section: string,
  button: string,
  approvals = 1,
): Promise<string> {
  const box = page.getByRole('region', { name: section, exact: true });
  await box.getByRole('button', { name: button, exact: true }).click();
  for (let approved = 0; approved < approvals; approved++) await wallet.approve();
  const output = box.locator('output:not([data-state=waiting])');
  const text = await output.innerText();
  if ((await output.getAttribute('data-state')) === 'failed') throw new Error(`${section}, ${button}: ${text}`);
  return text;
}
