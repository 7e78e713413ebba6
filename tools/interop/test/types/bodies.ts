// Each protocol's request body, by its vendor's own types.
import type { MessageCreateParams } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Content, GenerationConfig, Tool, ToolConfig } from '@google/genai';
import type { ChatCompletionCreateParams } from 'openai/resources/chat/completions';
import type { ResponseCreateParams } from 'openai/resources/responses/responses';

/** Google's enums are strings on the wire. */
type Wire<T> = T extends string ? `${T}` : T extends object ? { [K in keyof T]: Wire<T[K]> } : T;

export interface Bodies {
  responses: ResponseCreateParams;
  chat: ChatCompletionCreateParams;
  anthropic: MessageCreateParams;
  gemini: Wire<{
    contents: Content[];
    systemInstruction?: Content;
    tools?: Tool[];
    toolConfig?: ToolConfig;
    generationConfig?: GenerationConfig;
  }>;
}
