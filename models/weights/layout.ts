import type { TensorInfo, Value } from "./gguf.js";

/** The parts of a Hugging Face repository's config.json and tokenizer.json that llama.cpp needs. */
export interface Config {
  model_type: string;
  num_hidden_layers: number;
  num_attention_heads: number;
  num_key_value_heads: number;
  hidden_size: number;
  intermediate_size: number;
  max_position_embeddings: number;
  rms_norm_eps: number;
  rope_theta: number;
  vocab_size: number;
  bos_token_id: number;
  eos_token_id: number;
}

export interface Tokenizer {
  model: { vocab: Record<string, number>; merges: (string | string[])[] };
  added_tokens: { id: number; content: string; special: boolean }[];
}

const TOKEN = { normal: 1, control: 3, userDefined: 4 };

const LAYER_PARTS: Record<string, string> = {
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};
const OUTER_PARTS: Record<string, string> = {
  "model.embed_tokens.weight": "token_embd.weight",
  "model.norm.weight": "output_norm.weight",
};

export function metadataOf(config: Config, tokenizer: Tokenizer, chatTemplate: string): Record<string, Value> {
  const tokens = new Array<string>(config.vocab_size).fill("");
  const types = new Array<number>(config.vocab_size).fill(TOKEN.normal);
  for (const [token, id] of Object.entries(tokenizer.model.vocab)) tokens[id] = token;
  for (const { id, content, special } of tokenizer.added_tokens) {
    tokens[id] = content;
    types[id] = special ? TOKEN.control : TOKEN.userDefined;
  }
  const architecture = config.model_type;
  return {
    "general.architecture": architecture,
    [`${architecture}.block_count`]: { u32: config.num_hidden_layers },
    [`${architecture}.context_length`]: { u32: config.max_position_embeddings },
    [`${architecture}.embedding_length`]: { u32: config.hidden_size },
    [`${architecture}.feed_forward_length`]: { u32: config.intermediate_size },
    [`${architecture}.attention.head_count`]: { u32: config.num_attention_heads },
    [`${architecture}.attention.head_count_kv`]: { u32: config.num_key_value_heads },
    [`${architecture}.attention.layer_norm_rms_epsilon`]: { f32: config.rms_norm_eps },
    [`${architecture}.rope.freq_base`]: { f32: config.rope_theta },
    [`${architecture}.rope.dimension_count`]: { u32: config.hidden_size / config.num_attention_heads },
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": architecture === "smollm3" ? "llama-bpe" : "smollm",
    "tokenizer.ggml.tokens": { strings: tokens },
    "tokenizer.ggml.token_type": { i32s: types },
    "tokenizer.ggml.merges": { strings: tokenizer.model.merges.map((merge) => [merge].flat().join(" ")) },
    "tokenizer.ggml.bos_token_id": { u32: config.bos_token_id },
    "tokenizer.ggml.eos_token_id": { u32: config.eos_token_id },
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.chat_template": chatTemplate,
  };
}

/** The small matrices that rounding hurts most keep eight bits. */
export function tensorOf(source: string, shape: number[]): TensorInfo {
  const [, layer, part = ""] = /^model\.layers\.(\d+)\.(.+)\.weight$/.exec(source) ?? [];
  const name = LAYER_PARTS[part] ? `blk.${layer}.${LAYER_PARTS[part]}.weight` : OUTER_PARTS[source];
  if (!name) throw new Error(`the tensor ${source} is not part of a SmolLM model`);
  if (shape.length === 1) return { name, shape, type: "f32" };
  return { name, shape, type: /token_embd|attn_[kv]/.test(name) ? "q8_0" : "q4_0" };
}

/** Transformers rotates the two halves of a head against each other; llama.cpp rotates neighbouring rows. */
export function reorderRows(weights: Uint16Array, { name, shape }: TensorInfo, config: Config): Uint16Array {
  if (!/attn_[qk]\./.test(name)) return weights;
  const [rows = 0, width = 0] = shape;
  const head = config.hidden_size / config.num_attention_heads;
  const out = new Uint16Array(weights.length);
  for (let row = 0; row < rows; row++) {
    const within = row % head;
    const from = row - within + (within % 2) * (head / 2) + (within >> 1);
    out.set(weights.subarray(from * width, (from + 1) * width), row * width);
  }
  return out;
}
