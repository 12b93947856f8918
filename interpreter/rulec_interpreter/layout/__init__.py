"""Where each field, pile and card lives in a game's flat lists."""
