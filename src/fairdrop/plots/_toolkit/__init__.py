"""What the figures are made with: colours, ticks, labels that don't overlap, and layouts that hold still."""
