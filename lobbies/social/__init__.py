"""Chat, friends, invitations and reports."""
