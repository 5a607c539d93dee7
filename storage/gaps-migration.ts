export const ADD_GAPS = `
  -- What somebody has taken off the list of gaps. A concept's category is empty.
  CREATE TABLE ignored_gaps (
    name TEXT NOT NULL, category TEXT NOT NULL, who TEXT NOT NULL, at TEXT NOT NULL,
    PRIMARY KEY (name, category)) WITHOUT ROWID;
  -- The latest result of each long reading of the corpus. Any row can be made again.
  CREATE TABLE surveys (name TEXT PRIMARY KEY, corpus TEXT NOT NULL, lexicon TEXT NOT NULL, body TEXT NOT NULL);
`;
