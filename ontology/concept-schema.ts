import { z } from "zod";

const rows = z.array(z.looseObject({ slot: z.string(), facet: z.string(), filler: z.unknown() })).optional();
const names = z.array(z.string());

export const conceptSchema = z.looseObject({
  name: z.string().min(1),
  isa: names,
  def: z.string().nullish(),
  local: rows,
  block: rows,
  private: z.record(z.string(), z.looseObject({ isa: names.optional(), members: names.optional() })).optional(),
});
