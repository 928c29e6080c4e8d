"""Backups that SQLite and PostgreSQL both write and both read, so one also moves a site."""
