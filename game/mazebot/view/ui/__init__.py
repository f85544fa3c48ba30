"""What every screen is made of: text, buttons, colours, sounds and input."""
