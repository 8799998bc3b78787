"""Every change to a glossary."""
