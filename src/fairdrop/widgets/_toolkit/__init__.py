"""What the widgets are made with: controls, editable lists and their history, and the saved picture."""
