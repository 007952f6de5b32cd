/** The compressed parts of a browser's files. Browsers bury Snappy in SQLite and LevelDB, so every offset is tried. */
import { unzipSync } from 'fflate';
import { gunzipSync } from 'node:zlib';

const MIN_SNAPPY = 24;
const MAX_SNAPPY = 1 << 20;

function repeat(out: Buffer, at: number, distance: number, length: number): void {
  for (let i = at; i < at + length; i++) out[i] = out[i - distance];
}

/** The length of the raw Snappy stream's output, or 0 if none starts here. With `out`, also decodes it. */
function snappy(bytes: Buffer, start: number, out?: Buffer): number {
  let [at, size, made] = [start, 0, 0];
  for (let shift = 0; shift === 0 || (bytes[at - 1] > 127 && shift < 28); shift += 7)
    size |= (bytes[at++] & 127) << shift;
  if (size < MIN_SNAPPY || size > MAX_SNAPPY) return 0;
  let copied = false;
  while (made < size && at < bytes.length - 1) {
    const tag = bytes[at++];
    const kind = tag & 3;
    let length = (tag >> 2) + 1;
    if (kind === 0) {
      const extra = length - 60;
      if (extra > 2) return 0;
      if (extra > 0) length = bytes[at++] + (extra > 1 ? bytes[at++] << 8 : 0) + 1;
      if (out) bytes.copy(out, made, at, at + length);
      at += length;
    } else {
      if (kind === 1) length = ((tag >> 2) & 7) + 4;
      const distance = kind === 1 ? ((tag >> 5) << 8) | bytes[at++] : bytes[at++] | (bytes[at++] << 8);
      // Snappy works on 64 KiB at a time, and so never needs the third kind of copy.
      if (kind === 3 || distance === 0 || distance > made) return 0;
      if (out) repeat(out, made, distance, length);
      copied = true;
    }
    made += length;
  }
  // A stream without a copy hides nothing.
  return made === size && copied ? size : 0;
}

/** Firefox's session files: a magic word, the size, and one LZ4 block. */
function mozLz4(bytes: Buffer): Buffer {
  const out = Buffer.alloc(bytes.readUInt32LE(8));
  let [at, made] = [12, 0];
  function extend(nibble: number): number {
    let length = nibble;
    for (let more = nibble === 15; more; more = bytes[at++] === 255) length += bytes[at];
    return length;
  }
  while (made < out.length) {
    const token = bytes[at++];
    const literals = extend(token >> 4);
    made += bytes.copy(out, made, at, (at += literals));
    if (at >= bytes.length) break;
    const distance = bytes[at++] | (bytes[at++] << 8);
    const length = extend(token & 15) + 4;
    repeat(out, made, distance, length);
    made += length;
  }
  return out;
}

/** The file as it is, then everything that can be unpacked from it. */
export function* unpack(bytes: Buffer): Generator<Buffer> {
  yield bytes;
  const magic = bytes.toString('latin1', 0, 8);
  if (magic === 'mozLz40\0') yield mozLz4(bytes);
  if (magic.startsWith('\x1f\x8b')) yield gunzipSync(bytes);
  if (magic.startsWith('PK\x03\x04')) for (const file of Object.values(unzipSync(bytes))) yield Buffer.from(file);
  for (let at = 0; at < bytes.length; at++) {
    const size = snappy(bytes, at);
    if (size === 0) continue;
    const out = Buffer.alloc(size);
    snappy(bytes, at, out);
    yield out;
  }
}
