export interface Preset {
  name: string;
  label: string;
  baseUrl: string;
  needsKey: boolean;
  keyVariable?: string;
}

export const openAiBaseUrl = 'https://api.openai.com/v1';

export const presets: readonly Preset[] = [
  { name: 'openai', label: 'OpenAI', baseUrl: openAiBaseUrl, needsKey: true },
  {
    name: 'openrouter',
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    needsKey: true,
    keyVariable: 'OPENROUTER_API_KEY',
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
