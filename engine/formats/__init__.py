"""What happens between hands. `game.Game` is what every format shares, and `match` is a format."""
