"""What one server process keeps in memory while sockets are open."""
