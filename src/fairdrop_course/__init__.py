"""What runs the course: the answer key, and the `fairdrop` command. The chapters import only `fairdrop`."""
