// Finds places on the chart of a small log with one track, at the usual font size.
const [MARGIN, STRIP, CALLS, PITCH] = [2, 61, 121, 42];
/** The colours of functions 0 and 1. */
export const [BLUE, ORANGE] = ["98,168,250", "251,146,71"];

const offset = (width, part, row) => [
  MARGIN + part * (width - 2 * MARGIN),
  row === 0 ? STRIP : CALLS + (row - 1) * PITCH,
];

/** The middle of a row, `part` of the way across. Row 0 is the strip. */
export async function pointAt(page, part, row) {
  const { x, y, width } = await page.locator(".chart canvas").boundingBox();
  const [left, top] = offset(width, part, row);
  return [x + left, y + top];
}

/** The distinct colours in a small patch there, below any label. 14 px `below` the middle is where waiting is hatched. */
export async function colourAt(page, part, row, below = 7) {
  const canvas = page.locator(".chart canvas");
  const [left, top] = offset((await canvas.boundingBox()).width, part, row);
  return canvas.evaluate(
    (canvas, [left, top]) => {
      const patch = [left - 4, top, 8, 3].map((pixels) => Math.round(pixels * devicePixelRatio));
      const { data } = canvas.getContext("2d").getImageData(...patch);
      return [...new Set(Array.from({ length: data.length / 4 }, (_, at) => data.slice(4 * at, 4 * at + 3).join()))];
    },
    [left, top + below],
  );
}
