/** Cuts strangers' text into pieces that are quick to lay out. */

/** A stretch of text, or the number of blank lines that it stands in for. */
export type Block = string | number;

const PART_LENGTH = 4000;
const MOST_BLANK_LINES = 2;

/** Blank lines could push the rest of a text out of sight, so a run of them becomes a count. */
function foldBlankLines(text: string): Block[] {
  const blocks: Block[] = [];
  let lines: string[] = [];
  let blanks = 0;
  function fold(): void {
    if (blanks > MOST_BLANK_LINES) {
      blocks.push(lines.slice(0, -blanks).join('\n'), blanks);
      lines = [];
    }
    blanks = 0;
  }
  for (const line of text.split(/\r?\n/)) {
    if (/^[ \t]*$/.test(line)) blanks++;
    else fold();
    lines.push(line);
  }
  fold();
  return [...blocks, lines.join('\n')].filter((block) => block !== '');
}

/** No part ends in the middle of a character. */
export function textParts(text: string): Block[][] {
  return (text.match(new RegExp(`.{1,${PART_LENGTH}}`, 'gsu')) ?? []).map(foldBlankLines);
}
