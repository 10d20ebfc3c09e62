"""What happens between hands. `game.Game` is what the formats, `match` and `ring`, share."""
