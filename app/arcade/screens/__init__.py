"""What a player sees and may type, one screen to a module."""
