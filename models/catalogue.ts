export interface CatalogueModel {
  repository: string;
  /** A commit. */
  revision: string;
  configSha256: string;
  tokenizerSha256: string;
  shards: string[];
  /** Of the GGUF file. The conversion always gives the same bytes, so this checks the weights too. */
  builtSha256?: string;
  downloadBytes: number;
  /** What the model's own chat template puts at the start of a reply. */
  replyOpening: string;
}

/** Models that are built from their publisher's own weights on first use. */
export const CATALOGUE = new Map<string, CatalogueModel>([
  [
    "smollm3-3b",
    {
      repository: "HuggingFaceTB/SmolLM3-3B",
      revision: "a07cc9a04f16550a088caea529712d1d335b0ac1",
      configSha256: "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1",
      tokenizerSha256: "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005",
      shards: ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"],
      builtSha256: "3de1d511953e5a6835f3a5efb9714e0145c454c8aad21dcb1c4fd3f2266d4432",
      downloadBytes: 6_167_445_742,
      replyOpening: "<think>\n\n</think>\n",
    },
  ],
  [
    "smollm2-1.7b",
    {
      repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
      revision: "31b70e2e869a7173562077fd711b654946d38674",
      configSha256: "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea",
      tokenizerSha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
      shards: ["model.safetensors"],
      downloadBytes: 3_424_883_416,
      replyOpening: "",
    },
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
