"""Amendment: change past commands, and play all the later ones again with what they drew."""
