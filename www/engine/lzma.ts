// Unpacks the inlined wasm. LZMA is 15% smaller than gzip here, which the embedded script needs to stay
// within its budget. Browsers have no decoder for it, and a general library would eat the gain.
//
// It reads only what the build writes: the `.lzma` format with its default properties (3 literal context bits,
// 2 position bits) and a known size.

const HEADER = 13;
/** Where each family of probabilities begins. */
const IS_MATCH = 0;
const IS_REPEAT = 192;
const WHICH_REPEAT = 208;
const IS_LONG_REPEAT = 256;
const SLOT = 448;
const NEAR = 704;
const ALIGN = 832;
const MATCH_LENGTH = 848;
const REPEAT_LENGTH = 1376;
const LITERAL = 1904;

export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const view = new DataView(packed.buffer, packed.byteOffset);
  const out = new Uint8Array(view.getUint32(5, true));
  const chances = new Uint16Array(LITERAL + 8 * 0x300).fill(1024);
  let code = view.getUint32(HEADER + 1);
  let range = 0xffffffff;
  let read = HEADER + 5;

  /** One bit of the range coder: with the learnt chance at `at`, or with an even one. */
  const bit = (at = -1): number => {
    if (range < 1 << 24) {
      range *= 256;
      code = code * 256 + packed[read++];
    }
    const bound = at < 0 ? range >>> 1 : (range >>> 11) * chances[at];
    const value = code < bound ? 0 : 1;
    code -= value * bound;
    range = value && at >= 0 ? range - bound : bound;
    if (at >= 0) chances[at] += value ? -(chances[at] >> 5) : (2048 - chances[at]) >> 5;
    return value;
  };
  const tree = (at: number, bits: number): number => {
    let node = 1;
    while (node < 1 << bits) node = node * 2 + bit(at + node);
    return node - (1 << bits);
  };
  const lowBitsFirst = (at: number, bits: number): number => {
    const value = tree(at, bits);
    let reversed = 0;
    for (let index = 0; index < bits; index++) reversed = reversed * 2 + ((value >> index) & 1);
    return reversed;
  };
  const length = (at: number, phase: number): number => {
    if (!bit(at)) return 2 + tree(at + 2 + phase * 8, 3);
    return bit(at + 1) ? 18 + tree(at + 258, 8) : 10 + tree(at + 130 + phase * 8, 3);
  };
  const distance = (count: number): number => {
    const slot = tree(SLOT + Math.min(count - 2, 3) * 64, 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 + (slot & 1)) << bits;
    if (slot < 14) return base + lowBitsFirst(NEAR + base - slot, bits);
    let middle = 0;
    for (let index = 4; index < bits; index++) middle = middle * 2 + bit();
    return base + middle * 16 + lowBitsFirst(ALIGN, 4);
  };

  const recent = [0, 0, 0, 0];
  // The state sums up the last few items. Below 7, the last was a literal.
  let state = 0;
  for (let at = 0; at < out.length; ) {
    const phase = at & 3;
    if (!bit(IS_MATCH + state * 16 + phase)) {
      // After a match, the byte that would have continued it is a hint, for as long as the bits agree.
      const context = LITERAL + ((out[at - 1] ?? 0) >> 5) * 0x300;
      let hint = state < 7 ? -1 : out[at - recent[0] - 1];
      let node = 1;
      for (let shift = 7; shift >= 0; shift--) {
        const hinted = hint < 0 ? -1 : (hint >> shift) & 1;
        const value = bit(context + (hinted + 1) * 0x100 + node);
        node = node * 2 + value;
        if (value !== hinted) hint = -1;
      }
      out[at++] = node;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let count = 1;
    if (bit(IS_REPEAT + state)) {
      let which = 0;
      while (which < 3 && bit(WHICH_REPEAT + which * 16 + state)) which++;
      recent.unshift(...recent.splice(which, 1));
      if (which > 0 || bit(IS_LONG_REPEAT + state * 16 + phase)) count = length(REPEAT_LENGTH, phase);
      state = state >= 7 ? 11 : count > 1 ? 8 : 9;
    } else {
      count = length(MATCH_LENGTH, phase);
      recent.pop();
      recent.unshift(distance(count));
      state = state < 7 ? 7 : 10;
    }
    for (; count > 0; count--, at++) out[at] = out[at - recent[0] - 1];
  }
  return out;
}
