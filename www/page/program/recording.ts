// A program is stored as its recording. Until it is run, that is the header alone.

export const notRun = (source: string): string => `${JSON.stringify({ "exclusive-time-recording": 1, source })}\n`;

/** The source in a stored text, if that is a recording. */
export function sourceIn(text: string): string | undefined {
  const [, source] = text.match(/^\{"exclusive-time-recording":\d+,"source":(".*")\}$/m) ?? [];
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}
