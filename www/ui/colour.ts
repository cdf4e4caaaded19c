/** Of a computed colour, from 0 to 1. `undefined` for one that lets the background through. */
export function lightnessOf(colour: string): number | undefined {
  const [first, second, third, alpha = 1] =
    colour
      .replace(/^color\(\S+/, "")
      .match(/[\d.]+(e-\d+)?/g)
      ?.map(Number) ?? [];
  if (first === undefined || alpha < 0.5) return undefined;
  if (/^(ok)?l/.test(colour)) return colour.startsWith("ok") ? first : first / 100;
  return (0.2 * first + 0.7 * second + 0.1 * third) / (colour.startsWith("rgb") ? 255 : 1);
}
