import { measuredCommand } from "./command.js";
import { report } from "./common.js";
import { LAB, lexiconOf } from "./sizes.js";

/** The commands that come before each list. */
const CHANGES = {
  "with the lexicon unchanged": ["settings"],
  "after a run": ["learn", "EMPLOY-V3", "--model", "none"],
  "after a change to a verb": ["sense", "add-example", "EAT-V1", "The cooks ate the soup."],
  "after a change to a noun": ["sense", "retire", "CHAIR-N1"],
};

/** Lists the lab's transitive seeds with their sentences: for the first time, and after each kind of change. */
export async function seeds(): Promise<void> {
  const workspace = await lexiconOf(LAB);
  const listed = async (name: string): Promise<void> => {
    const { seconds, result } = await measuredCommand(workspace, ["seeds"]);
    report(`${result.length} seeds, ${name}`, seconds, "s", { atMost: 1 });
  };
  await listed("first list");
  for (const [name, command] of Object.entries(CHANGES)) {
    await measuredCommand(workspace, command);
    await listed(name);
  }
}
