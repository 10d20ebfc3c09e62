"""What `scripts/bench` runs. See docs/performance.md."""
