"""What the keys do. `tui.keys` says which key does what."""
