/** What the export writes into the page. */
interface Site {
  files: Record<string, { url: string; bytes: number }>;
  reels: { name: string; paths: string[]; unless_stored: string[] }[];
  deck: string;
}

interface Progress {
  percent: number;
  isCut: boolean;
}
