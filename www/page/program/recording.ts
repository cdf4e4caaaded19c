// A program is stored as its recording. Until it is run, that is the header alone.

export interface Program {
  source: string;
  /** The lines that `input()` reads. */
  input?: string | undefined;
}

export const notRun = ({ source, input }: Program): string =>
  `${JSON.stringify({ "exclusive-time-recording": 2, source, input: input || undefined })}\n`;

/** The program in a stored text, if that is a recording. */
export function programIn(text: string): Program | undefined {
  const [header = ""] = text.match(/^\{"exclusive-time-recording":\d+,"source":".*"\}$/m) ?? [];
  try {
    return JSON.parse(header);
  } catch {
    return undefined;
  }
}
