"""A learner's folder: `fairdrop lab` fills and opens it, and `fairdrop update` corrects it."""
