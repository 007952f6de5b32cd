import { WORDS } from './english.ts';

const MAX_SUGGESTIONS = 3;
const MAX_EDITS = 2;

/** The likeliest words meant by `typed`, best first. Four letters identify a word, so a match on them leads. */
export function suggestWords(typed: string): string[] {
  const score = (word: string): number => {
    if (typed.length >= 4 && word.startsWith(typed.slice(0, 4))) return 0;
    return Math.abs(word.length - typed.length) > MAX_EDITS ? Infinity : countEdits(typed, word);
  };
  return WORDS.map((word) => ({ word, edits: score(word) }))
    .filter(({ edits }) => edits <= MAX_EDITS)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ word }) => word);
}

/** The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. */
function countEdits(a: string, b: string): number {
  const edits = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    edits[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const replaced = edits[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? edits[i - 2][j - 2] + 1 : Infinity;
      edits[i][j] = Math.min(replaced, swapped, edits[i - 1][j] + 1, edits[i][j - 1] + 1);
    }
  }
  return edits[a.length][b.length];
}
