"""Finding terms in a text. Nothing here touches the database."""
