"""What runs in each worker's event loop. None of it owns a table: any worker can serve any."""
