// The files from which make-index.ts had the release make index-5.db.gz.
export const ORIGINALS = {
  "news/edited.txt": "We left late.",
  "news/garbled.txt": "The café took on staff.",
  "pairs.csv": Buffer.from("text,reply\nThe mill took on weavers.,Se\xf1or Roe gave up.\n", "latin1"),
  "poem.txt": "They took on debt.",
};

export const UPLOADED = "It rained.\nIt snowed.";
