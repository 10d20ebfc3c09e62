"""What the operator of a public site needs: the admin, health, metrics, expiry and backups."""
