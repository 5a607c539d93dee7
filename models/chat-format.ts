import type { ChatHistoryItem, LlamaModel, Token } from "node-llama-cpp";
import { CATALOGUE, chatTemplateOf } from "./catalogue.js";
import type { Message } from "./model.js";

/** A conversation as a model reads it, up to the start of its reply. */
export type Tokenize = (messages: Message[]) => Token[];

/** Only the frame may hold control tokens, so that "<|im_end|>" in a corpus sentence stays text. */
function chatMl(model: LlamaModel, replyOpening: string): Tokenize {
  const open = (role: string): Token[] =>
    model.tokenize(`<|im_start|>${role}\n${role === "assistant" ? replyOpening : ""}`, true);
  const close = model.tokenize("<|im_end|>\n", true);
  return (messages) => [
    ...messages.flatMap(({ role, content }) => [...open(role), ...model.tokenize(content), ...close]),
    ...open("assistant"),
  ];
}

async function ownTemplate(model: LlamaModel): Promise<Tokenize> {
  const { resolveChatWrapper } = await import("node-llama-cpp");
  const wrapper = resolveChatWrapper(model, { customWrapperSettings: { qwen: { thoughts: "discourage" } } });
  const item = ({ role, content }: Message): ChatHistoryItem =>
    role === "assistant" ? { type: "model", response: [content] } : { type: role, text: content };
  return (messages) =>
    wrapper
      .generateContextState({ chatHistory: [...messages.map(item), { type: "model", response: [] }] })
      .contextText.tokenize(model.tokenizer);
}

/** A file that Lexwright built is told by the chat template in it, and so is read alike under any name. */
export async function tokenizerFor(model: LlamaModel): Promise<Tokenize> {
  const template = model.fileInfo.metadata.tokenizer.chat_template;
  const listed = [...CATALOGUE.values()].find((entry) => chatTemplateOf(entry) === template);
  return listed ? chatMl(model, listed.replyOpening) : ownTemplate(model);
}
