import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { parseResults, type Results } from '../harness/results.ts';

export interface Snapshot {
  /** A commit's short hash, or "uncommitted". */
  readonly label: string;
  readonly results: Results;
}

/** Every committed version of the file, oldest first, and then the one on disk if it differs. */
export function readHistory(file: string): Snapshot[] {
  const git = (...args: string[]): string => execFileSync('git', args, { cwd: dirname(file), encoding: 'utf8' });
  const path = `./${basename(file)}`;
  const commits = git('log', '--reverse', '--diff-filter=AM', '--format=%h', '--', path).split('\n').filter(Boolean);
  const versions = commits.map((label) => ({ label, text: git('show', `${label}:${path}`) }));
  const text = readFileSync(file, 'utf8');
  if (text !== versions.at(-1)?.text) versions.push({ label: 'uncommitted', text });
  return versions.map(({ label, text }) => ({ label, results: parseResults(text) }));
}
