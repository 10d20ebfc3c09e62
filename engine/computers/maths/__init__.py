"""Cards, odds and the solved game's tree and tables: what players and the solver share."""
