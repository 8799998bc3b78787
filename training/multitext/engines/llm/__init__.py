"""A large language model behind an OpenAI-compatible or Anthropic API."""
