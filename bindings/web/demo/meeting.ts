/** The words of each utterance in the excerpt, whose rows are a speaker, labels and words. */
export function utterancesOf(table: string): string[][] {
  const rows = table.split(/\r?\n/).filter((row) => !row.startsWith("#"));
  return rows.flatMap((row) => row.split("\t").slice(2)).map((words) => words.split(" "));
}
