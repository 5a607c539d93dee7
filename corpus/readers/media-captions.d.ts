// The package's own declarations import each other without file endings, which Node's resolution cannot follow.
declare module "media-captions" {
  export interface Cue {
    text: string;
    startTime: number;
    endTime: number;
  }
  export const ParseErrorCode: { BadTimestamp: number };
  export function parseTextStream(
    lines: ReadableStream<string>,
    options: { type: "srt" | "vtt"; errors: boolean; onCue(cue: Cue): void; onError(error: { code: number }): void },
  ): Promise<unknown>;
}
