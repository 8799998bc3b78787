"""Language codes such as `nqo_Nkoo`: their form, direction and names."""
