"""Write a language in another script, by rules that a linguist can edit."""
