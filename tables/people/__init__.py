"""Who is asking, and what belongs to them: devices, private links and names."""
