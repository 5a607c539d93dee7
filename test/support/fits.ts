import { saveFits, shippedFits } from "../../runs/fits.js";
import type { Workspace } from "../../workspace.js";

/** Sends an unknown word's best meaning to Review from a score that the small starter lexicon reaches. */
export async function acceptingFrom(workspace: Workspace, accept: number): Promise<Workspace> {
  const fits = shippedFits().filter(({ scorer }) => scorer === "unknown: choice");
  await saveFits(
    workspace.fits,
    fits.map((fit) => ({ ...fit, accept })),
  );
  return workspace;
}
