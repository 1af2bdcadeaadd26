"""`fairdrop slides`. `slides` picks what each slide shows, and `pages` writes the decks."""
