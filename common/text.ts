/** Typed text without the line ends that a browser adds, or space around it. */
export const tidied = (text: string): string => text.replace(/\r\n?/g, "\n").trim();
