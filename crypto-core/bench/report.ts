// Turns results.json into a page with charts, and into the tables of docs/performance.md.

import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { parseResults, RESULTS_FILE } from './harness/results.ts';
import { writeFormatted } from './harness/write.ts';
import { readHistory } from './report/history.ts';
import { fillManual, MANUAL_FILE } from './report/manual.ts';
import { renderPage } from './report/page.ts';

const PAGE_FILE = fileURLToPath(new URL('report.html', import.meta.url));

const results = parseResults(await readFile(RESULTS_FILE, 'utf8'));
await writeFile(PAGE_FILE, renderPage(results, readHistory(RESULTS_FILE)));
await writeFormatted(MANUAL_FILE, fillManual(await readFile(MANUAL_FILE, 'utf8'), results));
console.log(`Wrote ${PAGE_FILE}\nWrote the tables of ${MANUAL_FILE}`);
