"""Names, logins, limits, notices and exports."""
