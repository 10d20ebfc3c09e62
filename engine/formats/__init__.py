"""What happens between hands. `game.Game` is what `match`, `ring` and `tournament` share."""
