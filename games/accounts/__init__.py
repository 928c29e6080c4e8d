"""Names, logins, limits and exports."""
