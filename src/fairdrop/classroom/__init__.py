"""What the `fairdrop` commands do: fill a learner's folder, open it, grade it, and write slide decks."""
