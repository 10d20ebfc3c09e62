"""The picture that a chat app shows for a link to a result or a hand."""
