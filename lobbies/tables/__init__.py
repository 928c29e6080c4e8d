"""What lobbies, parties and the queue share: the lock, the host, who is in, start and leaving."""
