"""The review's pages, and the fragments and files that they fetch."""
