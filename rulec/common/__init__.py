"""What several front ends need. Nothing here plays a game."""
