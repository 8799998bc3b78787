"""Fine-tune a model from the Hugging Face hub or a folder."""
