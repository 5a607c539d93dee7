// DistilBERT, made ready for llama.cpp to fill in a blank.
import { bertAsGguf } from "./bert.js";
import type { Tensor } from "./safetensors.js";

export interface DistilbertConfig {
  n_layers: number;
  n_heads: number;
  dim: number;
  hidden_dim: number;
  max_position_embeddings: number;
}

/** A unit of a layer: its output is its weights times the input, plus its bias. */
export interface Unit {
  weights: Float32Array;
  bias: number;
}

/** The last layers, which llama.cpp lacks. They turn the blank's vector into a score for each word. */
export interface Head {
  transform: Unit[];
  norm: { scale: Float32Array; shift: Float32Array };
  words: (Unit & { word: string })[];
}

/**
 * llama.cpp returns the vector of a text's first token only. So the blank and [CLS] trade places in the text, and their
 * positions trade places in the weights, which the model cannot tell from the usual order. The blank always stands here.
 */
export const BLANK_AT = 13;
export const NORM_EPSILON = 1e-12;

const BERT_NAMES = Object.entries({
  "distilbert.": "",
  "transformer.": "encoder.",
  q_lin: "self.query",
  k_lin: "self.key",
  v_lin: "self.value",
  out_lin: "output.dense",
  sa_layer_norm: "attention.output.LayerNorm",
  "ffn.lin1": "intermediate.dense",
  "ffn.lin2": "output.dense",
  output_layer_norm: "output.LayerNorm",
});

const rowOf = ({ shape: [, width = 0], values }: Tensor, row: number): Float32Array =>
  values.slice(row * width, (row + 1) * width);

function withBlankFirst(positions: Tensor): Tensor {
  const [first, blank] = [rowOf(positions, 0), rowOf(positions, BLANK_AT)];
  const values = positions.values.slice();
  values.set(blank, 0);
  values.set(first, BLANK_AT * first.length);
  return { ...positions, values };
}

function asBert(tensor: Tensor): Tensor {
  const name = BERT_NAMES.reduce((renamed, [own, bert]) => renamed.replace(own, bert), tensor.name);
  return { ...(name.includes("position_embeddings") ? withBlankFirst(tensor) : tensor), name };
}

export function distilbertAsGguf(config: DistilbertConfig, vocabulary: string[], tensors: Tensor[]): Buffer {
  const asBertConfig = {
    num_hidden_layers: config.n_layers,
    num_attention_heads: config.n_heads,
    hidden_size: config.dim,
    intermediate_size: config.hidden_dim,
    max_position_embeddings: config.max_position_embeddings,
    layer_norm_eps: NORM_EPSILON,
    type_vocab_size: 1,
  };
  return bertAsGguf(asBertConfig, vocabulary, tensors.map(asBert), { pooling: "first token", opening: "[MASK]" });
}

/** The head, for those words of the vocabulary that are wanted. */
export function headOf(vocabulary: string[], tensors: Tensor[], isWanted: (word: string) => boolean): Head {
  const named = (name: string): Tensor => {
    const tensor = tensors.find((one) => one.name === name);
    if (!tensor) throw new Error(`DistilBERT's weights lack ${name}`);
    return tensor;
  };
  const unitsOf = (weights: Tensor, biases: Tensor) => (row: number) => ({
    weights: rowOf(weights, row),
    bias: biases.values[row] ?? 0,
  });
  const transforming = unitsOf(named("vocab_transform.weight"), named("vocab_transform.bias"));
  const scoring = unitsOf(named("distilbert.embeddings.word_embeddings.weight"), named("vocab_projector.bias"));
  const norm = { scale: named("vocab_layer_norm.weight").values, shift: named("vocab_layer_norm.bias").values };
  return {
    transform: Array.from(norm.scale, (_, row) => transforming(row)),
    norm,
    words: vocabulary.flatMap((word, row) => (isWanted(word) ? [{ word, ...scoring(row) }] : [])),
  };
}
