"""From maps and lines to a room. It needs no PyTorch."""
