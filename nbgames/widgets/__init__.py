"""The five games as widgets, and the base that they share. Their public names are in `nbgames`."""
