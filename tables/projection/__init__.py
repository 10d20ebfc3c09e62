"""From a room to views of it. A screen gets these and nothing else, so it cannot leak a card."""
