import { ggufHeader, type TensorInfo, tensorBytes, type Value } from "./gguf.js";
import { quantize } from "./quantize.js";
import type { Tensor } from "./safetensors.js";

/** The parts of a BERT model's config.json that llama.cpp needs. */
export interface BertConfig {
  num_hidden_layers: number;
  num_attention_heads: number;
  hidden_size: number;
  intermediate_size: number;
  max_position_embeddings: number;
  layer_norm_eps: number;
  type_vocab_size: number;
}

/** Which vector llama.cpp returns for a text, and the token that it opens each text with. */
export interface BertUse {
  pooling: keyof typeof POOLING;
  opening: string;
}

const POOLING = { mean: 1, "first token": 2 };
const AS_SENTENCE_ENCODER: BertUse = { pooling: "mean", opening: "[CLS]" };
const TOKEN = { normal: 1, control: 3 };

const PARTS = new Map([
  ["embeddings.word_embeddings", "token_embd"],
  ["embeddings.position_embeddings", "position_embd"],
  ["embeddings.token_type_embeddings", "token_types"],
  ["embeddings.LayerNorm", "token_embd_norm"],
  ["attention.self.query", "attn_q"],
  ["attention.self.key", "attn_k"],
  ["attention.self.value", "attn_v"],
  ["attention.output.dense", "attn_output"],
  ["attention.output.LayerNorm", "attn_output_norm"],
  ["intermediate.dense", "ffn_up"],
  ["output.dense", "ffn_down"],
  ["output.LayerNorm", "layer_output_norm"],
]);

const isControl = (token: string): boolean => /^\[.*\]$/.test(token);

/** WordPiece marks the pieces inside a word, and llama.cpp those that start one. */
function pieceOf(token: string): string {
  if (isControl(token)) return token;
  return token.startsWith("##") ? token.slice(2) : `\u2581${token}`;
}

function metadataOf(config: BertConfig, vocabulary: string[], use: BertUse): Record<string, Value> {
  const id = (token: string): Value => ({ u32: vocabulary.indexOf(token) });
  return {
    "general.architecture": "bert",
    "bert.block_count": { u32: config.num_hidden_layers },
    "bert.context_length": { u32: config.max_position_embeddings },
    "bert.embedding_length": { u32: config.hidden_size },
    "bert.feed_forward_length": { u32: config.intermediate_size },
    "bert.attention.head_count": { u32: config.num_attention_heads },
    "bert.attention.layer_norm_epsilon": { f32: config.layer_norm_eps },
    "bert.attention.causal": false,
    "bert.pooling_type": { u32: POOLING[use.pooling] },
    "tokenizer.ggml.model": "bert",
    "tokenizer.ggml.token_type_count": { u32: config.type_vocab_size },
    "tokenizer.ggml.tokens": { strings: vocabulary.map(pieceOf) },
    "tokenizer.ggml.token_type": { i32s: vocabulary.map((token) => (isControl(token) ? TOKEN.control : TOKEN.normal)) },
    "tokenizer.ggml.bos_token_id": id(use.opening),
    "tokenizer.ggml.eos_token_id": id("[SEP]"),
    "tokenizer.ggml.seperator_token_id": id("[SEP]"),
    "tokenizer.ggml.unknown_token_id": id("[UNK]"),
    "tokenizer.ggml.padding_token_id": id("[PAD]"),
  };
}

/** Undefined for a tensor that an embedding does not need, such as the pooler's. */
function tensorOf(source: string, shape: number[]): TensorInfo | undefined {
  const [, layer, part = "", kind] = /^(?:encoder\.layer\.(\d+)\.)?(.+)\.(weight|bias)$/.exec(source) ?? [];
  const name = PARTS.get(part);
  if (!name) return undefined;
  const isLarge = shape.length === 2 && (layer !== undefined || name === "token_embd");
  return {
    name: `${layer === undefined ? "" : `blk.${layer}.`}${name}.${kind}`,
    shape,
    type: isLarge ? "q8_0" : "f32",
  };
}

/** A BERT model's 32-bit tensors as a GGUF file of 8-bit ones. */
export function bertAsGguf(
  config: BertConfig,
  vocabulary: string[],
  tensors: Tensor[],
  use = AS_SENTENCE_ENCODER,
): Buffer {
  const kept = tensors.flatMap(({ name, shape, values }) => {
    const info = tensorOf(name, shape);
    if (!info) return [];
    const data = info.type === "f32" ? new Uint8Array(values.buffer) : quantize(values, info.type);
    return [{ ...info, data: Buffer.concat([data], tensorBytes(info)) }];
  });
  return Buffer.concat([ggufHeader(metadataOf(config, vocabulary, use), kept), ...kept.map(({ data }) => data)]);
}
