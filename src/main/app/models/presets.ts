import type { Dialect } from '../../text/dialects.ts';

export interface Preset {
  name: string;
  label: string;
  /** Empty if each user has an address of their own, such as `example`. */
  baseUrl: string;
  example?: string;
  needsKey: boolean;
  keyVariable?: string;
  dialect?: Dialect;
}

export const openAiBaseUrl = 'https://api.openai.com/v1';

export const presets: readonly Preset[] = [
  { name: 'openai', label: 'OpenAI', baseUrl: openAiBaseUrl, needsKey: true },
  {
    name: 'anthropic',
    label: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    needsKey: true,
    keyVariable: 'ANTHROPIC_API_KEY',
    dialect: 'anthropic',
  },
  {
    name: 'gemini',
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    needsKey: true,
    keyVariable: 'GEMINI_API_KEY',
  },
  {
    name: 'deepseek',
    label: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com/v1',
    needsKey: true,
    keyVariable: 'DEEPSEEK_API_KEY',
  },
  {
    name: 'openrouter',
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    needsKey: true,
    keyVariable: 'OPENROUTER_API_KEY',
  },
  {
    name: 'azure',
    label: 'Azure',
    baseUrl: '',
    example: 'https://NAME.openai.azure.com/openai/v1',
    needsKey: true,
    keyVariable: 'AZURE_OPENAI_API_KEY',
    dialect: 'azure',
  },
  {
    name: 'gigachat',
    label: 'GigaChat',
    baseUrl: 'https://api.giga.chat/v1',
    needsKey: true,
    keyVariable: 'GIGACHAT_CREDENTIALS',
    dialect: 'gigachat',
  },
  {
    name: 'yandexgpt',
    label: 'YandexGPT',
    baseUrl: 'https://ai.api.cloud.yandex.net/v1',
    needsKey: true,
    keyVariable: 'YANDEX_API_KEY',
    dialect: 'yandex',
  },
  { name: 'ollama', label: 'Ollama', baseUrl: 'http://localhost:11434/v1', needsKey: false },
  { name: 'lmstudio', label: 'LM Studio', baseUrl: 'http://localhost:1234/v1', needsKey: false },
  { name: 'llamacpp', label: 'llama.cpp', baseUrl: 'http://localhost:8080/v1', needsKey: false },
  { name: 'vllm', label: 'vLLM', baseUrl: 'http://localhost:8000/v1', needsKey: false },
];

/** `LM Studio`, `lm-studio` and `lmstudio` are one name. */
export function findPreset(name: string): Preset | undefined {
  const plain = name.toLowerCase().replace(/[\s._-]/g, '');
  return presets.find((preset) => preset.name === plain);
}
