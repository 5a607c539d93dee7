export interface CatalogueModel {
  repository: string;
  shards: string[];
  /** What the model's own chat template puts at the start of a reply. */
  replyOpening: string;
}

/** Models that are built from their publisher's own weights on first use. */
export const CATALOGUE = new Map<string, CatalogueModel>([
  [
    "smollm3-3b",
    {
      repository: "HuggingFaceTB/SmolLM3-3B",
      shards: ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"],
      replyOpening: "<think>\n\n</think>\n",
    },
  ],
  [
    "smollm2-1.7b",
    { repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct", shards: ["model.safetensors"], replyOpening: "" },
  ],
]);

export const DEFAULT_EMBEDDED = "smollm3-3b";

export const isEmbedded = (name: string): boolean => CATALOGUE.has(name) || /^hf:|\.gguf$/i.test(name);

/** Goes into the built file, so that llama.cpp's own programs can serve it too. */
export const chatTemplateOf = ({ replyOpening }: CatalogueModel): string => {
  const opening = replyOpening.replaceAll("\n", "\\n");
  return (
    "{% for m in messages %}{{ '<|im_start|>' + m.role + '\\n' + m.content + '<|im_end|>\\n' }}{% endfor %}" +
    `{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n${opening}' }}{% endif %}`
  );
};
