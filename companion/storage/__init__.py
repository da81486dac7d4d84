"""All that outlives a restart: the games and their backups, the editions, and the paired devices."""
